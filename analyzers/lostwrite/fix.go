package lostwrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix sets the copy back straight after the write, so that no path can miss it.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	origin, at := b.write.At.Root.Origin, syntax.Statement(pass, b.write.Chain).Position
	// A setter on a cached object would trade this bug for a worse one.
	if d := fix.DeclAt(pass, at); d != nil && d.IsDirect(origin) && !b.flow.MeetsCache {
		draft := d.NewDraft()
		if remedy := b.setBack(draft, d.Call(origin), d.Stmt(b.write.Chain)); remedy != "" && draft.Edits() != nil {
			return remedy, draft.Edits()
		}
	}
	getter := cmp.Or(b.write.At.Root.Name, origin.Last().Callee)
	getter = getter[strings.LastIndex(getter, ".")+1:]
	setter := "Set" + strings.TrimSuffix(strings.TrimPrefix(getter, "Get"), "Copy")
	return fmt.Sprintf("keep the result of %s (%s), and pass it to %s after the change",
		getter, fix.Where(origin.Last().Position, at), setter), nil
}

func (b bug) setBack(draft *fix.Draft, getter *ast.CallExpr, write ast.Stmt) string {
	if getter == nil || write == nil || draft.Listed(write) != write || fix.Is[*ast.ReturnStmt](write) || draft.Leading(write) == nil {
		return ""
	}
	method, ok := getter.Fun.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	owner, setter := method.X, model.NestedSetter(draft.Callee(getter))
	if setter != "" {
		owner = syntax.Base(getter.Args[0])
	} else if len(getter.Args) > 0 || !strings.HasPrefix(method.Sel.Name, "Get") {
		return ""
	}
	name, writes := b.holder(draft, getter, write)
	if name == "" || !isUpToDate(draft, owner, getter, writes[len(writes)-1], name) {
		return ""
	}
	call := fmt.Sprintf("%s.Set%s(%s)", draft.Text(owner), strings.TrimPrefix(method.Sel.Name, "Get"), name)
	lines := []string{call}
	if setter != "" {
		call = fmt.Sprintf("%s.%s(%s)", draft.Text(method.X), setter, nestedArguments(draft, getter, name))
		if lines = checked(draft, call, name, writes); lines == nil || !b.staysJSON(draft, getter) {
			return ""
		}
	}
	draft.InsertAfter(writes[len(writes)-1], lines...)
	return fmt.Sprintf("set the copy back below line %d: %s", draft.Line(writes[len(writes)-1]), call)
}

// holder returns the variable with the getter's result, which it declares if there
// is none, and the run of writes that one setter serves.
func (b bug) holder(draft *fix.Draft, getter *ast.CallExpr, write ast.Stmt) (string, []ast.Stmt) {
	if fix.Within(getter, write) && len(getter.Args) == 0 {
		stem := strings.TrimPrefix(fix.CalleeName(getter), "Get")
		name := draft.Name(strings.ToLower(stem[:1])+stem[1:], b.rank())
		draft.InsertBefore(write, name+" := "+draft.Text(getter))
		draft.Replace(getter, name)
		return name, []ast.Stmt{write}
	}
	assignment, ok := draft.Parent(getter).(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) > 1 || !draft.Precedes(assignment, write) {
		return "", nil
	}
	variable, ok := draft.PlaceOf(assignment.Lhs[0])
	if !ok || !draft.Sees(write, variable) || slices.ContainsFunc(draft.Assignments(variable), func(target ast.Expr) bool {
		return !fix.Within(target, assignment) && !keepsContent(draft, target, variable)
	}) {
		return "", nil
	}
	writes := []ast.Stmt{write}
	for _, next := range draft.Following(write) {
		if !slices.Contains(b.writes(draft), next) || fix.Is[*ast.ReturnStmt](next) {
			break
		}
		writes = append(writes, next)
	}
	return draft.Text(assignment.Lhs[0]), writes
}

// keepsContent reports whether an assignment to the variable appends to it, or
// makes it where a test has found it empty.
func keepsContent(draft *fix.Draft, target ast.Expr, variable fix.Place) bool {
	if call, ok := draft.Assigned(target).(*ast.CallExpr); ok && fix.CalleeName(call) == "append" {
		return draft.Mentions(call.Args[0], variable)
	}
	branch, ok := draft.Parent(draft.Parent(draft.Parent(target))).(*ast.IfStmt)
	name := variable.Var.Name()
	return ok && fix.Within(target, branch.Body) && slices.Contains([]string{name + " == nil", "len(" + name + ") == 0"}, draft.Text(branch.Cond))
}

// writes returns the statements that change the same copy in vain.
func (b bug) writes(draft *fix.Draft) []ast.Stmt {
	var writes []ast.Stmt
	for _, write := range dropped(nil, b.flow) {
		if write.At.Root == b.write.At.Root {
			writes = append(writes, draft.Stmt(write.Chain))
		}
	}
	return writes
}

// isUpToDate reports whether nothing may have changed the owner since the getter
// ran, which the setter would undo.
func isUpToDate(draft *fix.Draft, owner ast.Expr, getter *ast.CallExpr, write ast.Stmt, name string) bool {
	place, ok := draft.PlaceOf(owner)
	if !ok || !draft.Sees(write, place) || !draft.IsStable(place, getter, write) {
		return false
	}
	return !slices.ContainsFunc(draft.Exposures(place), func(use ast.Expr) bool {
		comesRound := draft.Repeats(use, getter) && draft.Repeats(write, getter)
		if fix.Within(use, getter) || use.Pos() < getter.Pos() || use.Pos() > write.End() && !comesRound {
			return false
		}
		call := fix.Enclosing[*ast.CallExpr](draft.Decl, use)
		if call == nil || len(getter.Args) > 0 || !fix.Within(use, call.Fun) {
			return true
		}
		// The accessors of other fields leave this one alone.
		accessor, field := fix.CalleeName(call), strings.TrimPrefix(fix.CalleeName(getter), "Get")
		if accessor == "Set"+field {
			return draft.Text(call.Args[0]) != name
		}
		return accessor == "Get"+field || !strings.HasPrefix(accessor, "Get")
	})
}

// rank counts the earlier writes of the function, whose fixes may declare a variable too.
func (b bug) rank() int {
	return len(slices.DeleteFunc(dropped(nil, b.flow), func(other *timeline.Event) bool {
		return other.Chain.Compare(b.write.Chain.Position) >= 0 || other.At.Root.Origin.Callee != b.write.At.Root.Origin.Callee
	}))
}

// nestedArguments returns the getter's arguments with the value in second place.
func nestedArguments(draft *fix.Draft, getter *ast.CallExpr, value string) string {
	args := []string{draft.Text(getter.Args[0]), value}
	for _, key := range getter.Args[1:] {
		args = append(args, draft.Text(key))
	}
	return strings.Join(args, ", ")
}

// staysJSON reports whether a nested setter can take the copy: the keys are
// constants, and no write stores a value on which it would panic.
func (b bug) staysJSON(draft *fix.Draft, getter *ast.CallExpr) bool {
	if slices.ContainsFunc(getter.Args[1:], func(key ast.Expr) bool { return draft.Types[key].Value == nil }) {
		return false
	}
	return strings.HasPrefix(fix.CalleeName(getter), "NestedString") || !slices.ContainsFunc(b.writes(draft), func(write ast.Stmt) bool {
		switch write := write.(type) {
		case *ast.AssignStmt:
			kind, ok := types.Default(draft.TypeOf(write.Rhs[0])).(*types.Basic)
			return !ok || len(write.Rhs) > 1 || !slices.Contains([]types.BasicKind{types.String, types.Bool, types.Int64, types.Float64}, kind.Kind())
		case *ast.ExprStmt:
			call, ok := write.X.(*ast.CallExpr)
			return !ok || fix.CalleeName(call) != "delete"
		}
		return true
	})
}

// checked returns call with its error passed on, or nil if the function returns none.
func checked(draft *fix.Draft, call, name string, writes []ast.Stmt) []string {
	failure := draft.Failure(writes[0], "err")
	if failure == "" || name == "err" {
		return nil
	}
	lines := []string{"if err := " + call + "; err != nil {", "\t" + failure, "}"}
	if fix.Is[*ast.AssignStmt](writes[0]) {
		return lines
	}
	// Deleting and sorting work on nil, and must not create the field.
	return []string{"if " + name + " != nil {", "\t" + lines[0], "\t" + lines[1], "\t" + lines[2], "}"}
}
