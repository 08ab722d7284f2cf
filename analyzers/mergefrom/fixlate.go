package mergefrom

import (
	"fmt"
	"go/ast"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
)

// hoistSnapshot takes the snapshot that is there above the first change.
func (r repair) hoistSnapshot() string {
	fork := r.patch.Fork()
	if fork == nil || !r.IsDirect(fork.Chain) || len(r.patch.Reversed) > 0 || !r.patch.Base.MadeAt(fork.At) {
		return ""
	}
	call := r.Call(fork.Chain)
	if call == nil || !r.servesOnlyThePatch(call) {
		return ""
	}
	object := fix.Copied(call)
	if object == nil { // a patch helper or an encoder, which copies its argument
		if len(call.Args) == 0 || fix.CalleeName(call) == "DeepCopyInto" {
			return ""
		}
		return r.snapshot(call.Args[0], call.Args[0], r.lost)
	}
	point := r.pointFor(object, call, r.lost)
	if point == nil {
		return ""
	}
	if stmt, ok := r.Listed(call).(*ast.AssignStmt); ok && r.canMove(stmt, point, object) {
		r.Move(stmt, point)
		return fmt.Sprintf("move line %d above the change on line %d", r.Line(stmt), r.Line(point))
	}
	name := r.Name("base", r.rank())
	r.InsertBefore(point, name+" := "+r.Text(call))
	r.Replace(call, name)
	return fmt.Sprintf("take the base above line %d, %s := %s, and use it on line %d", r.Line(point), name, r.Text(call), r.Line(call))
}

// servesOnlyThePatch reports whether an earlier snapshot would change nothing but this patch.
func (r repair) servesOnlyThePatch(snapshot *ast.CallExpr) bool {
	if fix.Within(snapshot, r.call) {
		return true
	}
	holders := r.Holders(snapshot)
	if len(holders) != 1 || !r.IsLocal(holders[0]) || len(r.Uses(holders[0])) != 2 {
		return false
	}
	use := r.Uses(holders[0])[1]
	return fix.Within(use, r.call) || fix.Within(use, r.base)
}

// canMove reports whether stmt declares one variable from the object alone, and means the same above point.
func (r repair) canMove(stmt *ast.AssignStmt, point ast.Stmt, object ast.Expr) bool {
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
