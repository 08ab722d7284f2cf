package mergefrom

import (
	"fmt"
	"go/ast"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// hoistSnapshot takes the snapshot that is there above the first change.
func (r *repair) hoistSnapshot() string {
	fork := r.patch.Fork()
	if fork == nil || !r.IsDirect(fork.Chain) || len(r.patch.Reversed) > 0 || !r.patch.Base.MadeAt(fork.At) || r.Call(fork.Chain) == nil {
		return ""
	}
	call := r.Call(fork.Chain)
	object := fix.Copied(call)
	switch {
	case object == nil && (len(call.Args) == 0 || fix.CalleeName(call) == "DeepCopyInto"):
		return ""
	case object == nil: // a patch helper or an encoder, which copies its argument
		r.doubts.Add("that the result of %s serves only as the base of the patch", r.Text(call.Fun))
		return r.snapshot(call.Args[0], call.Args[0], r.lost)
	case !r.servesOnlyThePatch(call) && r.base != nil && !fix.Within(call, r.base): // the other uses keep their snapshot
		r.doubts.If(!r.servesOnlyThePatch(r.base), "that every use of the patch is meant to have the change")
		return r.snapshot(object, r.base, r.lost)
	}
	r.doubts.If(!r.servesOnlyThePatch(call), "that every use of the snapshot is meant to see the old values")
	point := r.pointFor(object, call, r.lost)
	if point == nil {
		return ""
	}
	r.taken, r.copied = point, object
	if stmt, ok := r.Listed(call).(*ast.AssignStmt); ok && r.canMove(stmt, point, object) {
		r.Move(stmt, point)
		return fmt.Sprintf("move line %d above the change on line %d", r.Line(stmt), r.Line(point))
	}
	name := r.Name("base", r.rank())
	r.InsertBefore(point, name+" := "+r.Text(call))
	r.Replace(call, name)
	return fmt.Sprintf("take the base above line %d, %s := %s, and use it on line %d", r.Line(point), name, r.Text(call), r.Line(call))
}

// postponeChanges makes the changes after a call that takes the snapshot, where that cannot move.
func (r *repair) postponeChanges() string {
	fork, first := r.patch.Fork(), r.First(r.lost)
	if fork == nil || first == nil || r.Call(fork.Chain) == nil || r.Call(fork.Chain) == r.call {
		return ""
	}
	call := r.Call(fork.Chain)
	for node := range ast.Preorder(first) {
		name, _ := node.(*ast.Ident)
		if name == nil || name.Name != syntax.Name(r.pass, fork.Subject.Object()) {
			continue
		}
		if object, ok := r.PlaceOf(name); ok && r.Postpone(r.lost, call, object) {
			r.doubts.Add("that the change is not needed before line %d has run, or if that fails", r.Line(call))
			return fmt.Sprintf("move the change on line %d below the snapshot on line %d", r.Line(first), r.Line(call))
		}
	}
	return ""
}

// canMove reports whether stmt declares one variable from the object alone, and means the same above point.
func (r *repair) canMove(stmt *ast.AssignStmt, point ast.Stmt, object ast.Expr) bool {
	name, ok := stmt.Lhs[0].(*ast.Ident)
	if !ok || len(stmt.Lhs) > 1 || r.Defs[name] == nil || r.Parent(stmt) != r.Parent(point) {
		return false
	}
	for node := range ast.Preorder(r.Parent(stmt)) {
		switch node := node.(type) {
		case *ast.Ident:
			variable, isVariable := r.PlaceOf(node)
			isHidden := node.Name == name.Name && point.Pos() <= node.Pos() && node.Pos() < stmt.Pos()
			if isHidden || isVariable && fix.Within(node, stmt.Rhs[0]) && !fix.Within(node, object) && r.IsLocal(variable) {
				return false
			}
		case *ast.CallExpr:
			if fix.Within(node, stmt) && fix.Copied(node) == nil && !model.KeepsPatchBase(r.Callee(node)) {
				return false
			}
		}
	}
	return true
}
