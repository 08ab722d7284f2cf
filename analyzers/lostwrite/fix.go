package lostwrite

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// fix sets the copy back soon after the write, so that no path can miss it.
func (b bug) fix(in *rule.Inquiry) fix.Proposal {
	origin, at := b.write.At.Root.Origin, syntax.Statement(in.Pass, b.write.Chain).Position
	if d := fix.DeclAt(in.Pass, at); d != nil && d.IsDirect(origin) {
		if p := b.setBack(d.NewDraft(), query.NewCallGraph(in.Package), d.Call(origin), d.Stmt(b.write.Chain)); p.Edits != nil {
			return p
		}
	}
	getter := cmp.Or(b.write.At.Root.Name, origin.Last().Callee)
	getter = getter[strings.LastIndex(getter, ".")+1:]
	setter := "Set" + strings.TrimSuffix(strings.TrimPrefix(getter, "Get"), "Copy")
	return fix.Proposal{Remedy: fmt.Sprintf("keep the result of %s (%s), and pass it to %s after the change",
		getter, fix.Where(origin.Last().Position, at), setter)}
}

func (b bug) setBack(draft *fix.Draft, calls *query.CallGraph, getter *ast.CallExpr, write ast.Stmt) fix.Proposal {
	if getter == nil || write == nil || draft.Listed(write) != write || fix.Is[*ast.ReturnStmt](write) || draft.Leading(write) == nil {
		return fix.Proposal{}
	}
	method, ok := getter.Fun.(*ast.SelectorExpr)
	if !ok {
		return fix.Proposal{}
	}
	owner, setter := method.X, model.NestedSetter(draft.Callee(getter))
	if setter != "" {
		owner = syntax.Base(getter.Args[0])
	} else if len(getter.Args) > 0 || !strings.HasPrefix(method.Sel.Name, "Get") {
		return fix.Proposal{}
	}
	name, writes := b.holder(draft, getter, write)
	place, isPlace := draft.PlaceOf(owner)
	source, isFound := b.flow.ExtractionAt(getter.Lparen)
	if name == "" || !isPlace || !isFound {
		return fix.Proposal{}
	}
	r := repair{b, draft, calls, source, getter}
	last := r.pastSnapshots(r.pastLoops(writes[len(writes)-1], place))
	if !draft.Sees(last, place) || !draft.IsStable(place, getter, last) || r.harms(last, name) {
		return fix.Proposal{}
	}
	call := fmt.Sprintf("%s.Set%s(%s)", draft.Text(owner), strings.TrimPrefix(method.Sel.Name, "Get"), name)
	lines, doubts := []string{call}, r.doubts(owner, last)
	if setter != "" {
		if !b.staysJSON(draft, getter) || !draft.MeansTheSame(getter, last) {
			return fix.Proposal{}
		}
		call = fmt.Sprintf("%s.%s(%s)", draft.Text(method.X), setter, nestedArguments(draft, getter, name))
		if failure := draft.Failure(last, "err"); failure != "" && name != "err" {
			lines = []string{"if err := " + call + "; err != nil {", "\t" + failure, "}"}
		} else {
			lines = []string{"_ = " + call}
			doubts.Add("that the setter cannot fail, as its error is dropped")
		}
	}
	// Deleting, sorting and a loop work on the nil of a getter that has failed, which must not replace the field.
	if !fix.Is[*ast.AssignStmt](writes[0]) || last != writes[len(writes)-1] {
		lines = unlessNil(name, lines)
	}
	draft.InsertAfter(last, lines...)
	return draft.Propose(fmt.Sprintf("set the copy back below the statement on line %d: %s", draft.Line(last), call), doubts.String())
}

func unlessNil(name string, lines []string) []string {
	guarded := []string{"if " + name + " != nil {"}
	for _, line := range lines {
		guarded = append(guarded, "\t"+line)
	}
	return append(guarded, "}")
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
	if !ok || len(assignment.Rhs) > 1 || draft.Leading(assignment) == nil || assignment.End() > write.Pos() || !fix.Within(write, draft.Parent(draft.Leading(assignment))) {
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
