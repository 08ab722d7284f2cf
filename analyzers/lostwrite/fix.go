package lostwrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/edit"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/syntax"
	"github.com/aliaslint/aliaslint/internal/timeline"
)

// fix sets the copy back straight after the write, so that no path can miss it.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	origin, at := b.write.At.Root.Origin, syntax.Statement(pass, b.write.Chain).Position
	// A setter on a cached object would trade this bug for a worse one.
	if d := edit.DeclAt(pass, at); d != nil && d.IsDirect(origin) && !b.flow.MeetsCache {
		fix := d.NewFix()
		if remedy := b.setBack(fix, d.Call(origin), d.Stmt(b.write.Chain)); remedy != "" && fix.Edits() != nil {
			return remedy, fix.Edits()
		}
	}
	getter := cmp.Or(b.write.At.Root.Name, origin.Last().Callee)
	getter = getter[strings.LastIndex(getter, ".")+1:]
	setter := "Set" + strings.TrimSuffix(strings.TrimPrefix(getter, "Get"), "Copy")
	return fmt.Sprintf("keep the result of %s (%s), and pass it to %s after the change",
		getter, edit.Where(origin.Last().Position, at), setter), nil
}

func (b bug) setBack(fix *edit.Fix, getter *ast.CallExpr, write ast.Stmt) string {
	if getter == nil || write == nil || fix.Listed(write) != write || edit.Is[*ast.ReturnStmt](write) || fix.Leading(write) == nil {
		return ""
	}
	method, ok := getter.Fun.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	owner, setter := method.X, model.NestedSetter(fix.Callee(getter))
	if setter != "" {
		owner = syntax.Base(getter.Args[0])
	} else if len(getter.Args) > 0 || !strings.HasPrefix(method.Sel.Name, "Get") {
		return ""
	}
	name, writes := b.holder(fix, getter, write)
	if name == "" || !isUpToDate(fix, owner, getter, writes[len(writes)-1], name) {
		return ""
	}
	call := fmt.Sprintf("%s.Set%s(%s)", fix.Text(owner), strings.TrimPrefix(method.Sel.Name, "Get"), name)
	lines := []string{call}
	if setter != "" {
		call = fmt.Sprintf("%s.%s(%s)", fix.Text(method.X), setter, nestedArguments(fix, getter, name))
		if lines = checked(fix, call, name, writes); lines == nil || !b.staysJSON(fix, getter) {
			return ""
		}
	}
	fix.InsertAfter(writes[len(writes)-1], lines...)
	return fmt.Sprintf("set the copy back below line %d: %s", fix.Line(writes[len(writes)-1]), call)
}

// holder returns the variable with the getter's result, which it declares if there
// is none, and the run of writes that one setter serves.
func (b bug) holder(fix *edit.Fix, getter *ast.CallExpr, write ast.Stmt) (string, []ast.Stmt) {
	if edit.Within(getter, write) && len(getter.Args) == 0 {
		stem := strings.TrimPrefix(edit.CalleeName(getter), "Get")
		name := fix.Name(strings.ToLower(stem[:1])+stem[1:], b.rank())
		fix.InsertBefore(write, name+" := "+fix.Text(getter))
		fix.Replace(getter, name)
		return name, []ast.Stmt{write}
	}
	assignment, ok := fix.Parent(getter).(*ast.AssignStmt)
	if !ok || len(assignment.Rhs) > 1 || !fix.Precedes(assignment, write) {
		return "", nil
	}
	variable, ok := fix.PlaceOf(assignment.Lhs[0])
	if !ok || !fix.Sees(write, variable) || slices.ContainsFunc(fix.Assignments(variable), func(target ast.Expr) bool {
		return !edit.Within(target, assignment) && !keepsContent(fix, target, variable)
	}) {
		return "", nil
	}
	writes := []ast.Stmt{write}
	for _, next := range fix.Following(write) {
		if !slices.Contains(b.writes(fix), next) || edit.Is[*ast.ReturnStmt](next) {
			break
		}
		writes = append(writes, next)
	}
	return fix.Text(assignment.Lhs[0]), writes
}

// keepsContent reports whether an assignment to the variable appends to it, or
// makes it where a test has found it empty.
func keepsContent(fix *edit.Fix, target ast.Expr, variable edit.Place) bool {
	if call, ok := fix.Assigned(target).(*ast.CallExpr); ok && edit.CalleeName(call) == "append" {
		return fix.Mentions(call.Args[0], variable)
	}
	branch, ok := fix.Parent(fix.Parent(fix.Parent(target))).(*ast.IfStmt)
	name := variable.Var.Name()
	return ok && edit.Within(target, branch.Body) && slices.Contains([]string{name + " == nil", "len(" + name + ") == 0"}, fix.Text(branch.Cond))
}

// writes returns the statements that change the same copy in vain.
func (b bug) writes(fix *edit.Fix) []ast.Stmt {
	var writes []ast.Stmt
	for _, write := range b.flow.Dropped {
		if write.At.Root == b.write.At.Root {
			writes = append(writes, fix.Stmt(write.Chain))
		}
	}
	return writes
}

// isUpToDate reports whether nothing may have changed the owner since the getter
// ran, which the setter would undo.
func isUpToDate(fix *edit.Fix, owner ast.Expr, getter *ast.CallExpr, write ast.Stmt, name string) bool {
	place, ok := fix.PlaceOf(owner)
	if !ok || !fix.Sees(write, place) || !fix.IsStable(place, getter, write) {
		return false
	}
	return !slices.ContainsFunc(fix.Exposures(place), func(use ast.Expr) bool {
		comesRound := fix.Repeats(use, getter) && fix.Repeats(write, getter)
		if edit.Within(use, getter) || use.Pos() < getter.Pos() || use.Pos() > write.End() && !comesRound {
			return false
		}
		call := edit.Enclosing[*ast.CallExpr](fix.Decl, use)
		if call == nil || len(getter.Args) > 0 || !edit.Within(use, call.Fun) {
			return true
		}
		// The accessors of other fields leave this one alone.
		accessor, field := edit.CalleeName(call), strings.TrimPrefix(edit.CalleeName(getter), "Get")
		if accessor == "Set"+field {
			return fix.Text(call.Args[0]) != name
		}
		return accessor == "Get"+field || !strings.HasPrefix(accessor, "Get")
	})
}

// rank counts the earlier writes of the function, whose fixes may declare a variable too.
func (b bug) rank() int {
	return len(slices.DeleteFunc(slices.Clone(b.flow.Dropped), func(other *timeline.Event) bool {
		return other.Chain.Compare(b.write.Chain.Position) >= 0 || other.At.Root.Origin.Callee != b.write.At.Root.Origin.Callee
	}))
}

// nestedArguments returns the getter's arguments with the value in second place.
func nestedArguments(fix *edit.Fix, getter *ast.CallExpr, value string) string {
	args := []string{fix.Text(getter.Args[0]), value}
	for _, key := range getter.Args[1:] {
		args = append(args, fix.Text(key))
	}
	return strings.Join(args, ", ")
}

// staysJSON reports whether a nested setter can take the copy: the keys are
// constants, and no write stores a value on which it would panic.
func (b bug) staysJSON(fix *edit.Fix, getter *ast.CallExpr) bool {
	if slices.ContainsFunc(getter.Args[1:], func(key ast.Expr) bool { return fix.Types[key].Value == nil }) {
		return false
	}
	return strings.HasPrefix(edit.CalleeName(getter), "NestedString") || !slices.ContainsFunc(b.writes(fix), func(write ast.Stmt) bool {
		switch write := write.(type) {
		case *ast.AssignStmt:
			kind, ok := types.Default(fix.TypeOf(write.Rhs[0])).(*types.Basic)
			return !ok || len(write.Rhs) > 1 || !slices.Contains([]types.BasicKind{types.String, types.Bool, types.Int64, types.Float64}, kind.Kind())
		case *ast.ExprStmt:
			call, ok := write.X.(*ast.CallExpr)
			return !ok || edit.CalleeName(call) != "delete"
		}
		return true
	})
}

// checked returns call with its error passed on, or nil if the function returns none.
func checked(fix *edit.Fix, call, name string, writes []ast.Stmt) []string {
	failure := fix.Failure(writes[0], "err")
	if failure == "" || name == "err" {
		return nil
	}
	lines := []string{"if err := " + call + "; err != nil {", "\t" + failure, "}"}
	if edit.Is[*ast.AssignStmt](writes[0]) {
		return lines
	}
	// Deleting and sorting work on nil, and must not create the field.
	return []string{"if " + name + " != nil {", "\t" + lines[0], "\t" + lines[1], "\t" + lines[2], "}"}
}
