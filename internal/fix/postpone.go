package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/aliaslint/aliaslint/internal/query"
)

// Remove deletes a listed statement that is not the last of its block, and returns its text with its comments.
func (f *Draft) Remove(stmt ast.Stmt) string {
	next := f.Following(stmt)
	start, end := f.introduction(stmt), f.trailer(stmt)
	if len(next) == 0 || !f.startsLine(start) || f.line(end) == f.Line(next[0]) {
		f.void = true
		return ""
	}
	lines := f.pass.Fset.File(start)
	f.add(lines.LineStart(f.line(start)), lines.LineStart(f.line(end)+1), "")
	return f.between(start, end)
}

// Postpone moves the statements that make the changes down, past a call and the check of its
// error. It reports false unless they are simple statements of the call's block, and
// nothing that they pass, apart from the call, mentions the object or sets what they use.
func (f *Draft) Postpone(changes []query.Change, call *ast.CallExpr, object Place) bool {
	obstacle := f.Leading(call)
	if branch, isBranch := obstacle.(*ast.IfStmt); obstacle == nil || Is[*ast.ReturnStmt](obstacle) || isBranch && !f.IsErrorCheck(branch) {
		return false
	}
	var moved []ast.Stmt
	for _, change := range changes {
		stmt := f.Stmt(change.Chain)
		if stmt == nil || f.Parent(stmt) != f.Parent(obstacle) || stmt.Pos() >= obstacle.Pos() || !f.isMovable(stmt, object, obstacle) {
			return false
		}
		moved = append(moved, stmt)
	}
	slices.SortFunc(moved, func(a, b ast.Stmt) int { return int(a.Pos() - b.Pos()) })
	moved = slices.Compact(moved)
	if len(moved) == 0 || slices.ContainsFunc(f.Following(moved[0]), func(passed ast.Stmt) bool {
		return passed.Pos() < obstacle.Pos() && !slices.Contains(moved, passed) && f.Mentions(passed, object)
	}) {
		return false
	}
	var lines []string
	for _, stmt := range moved {
		lines = append(lines, f.Remove(stmt))
	}
	f.InsertAfter(f.WithErrorCheck(obstacle), lines...)
	return true
}

// isMovable reports whether stmt sets nothing but the object, and its names mean the same below the obstacle.
func (d *Decl) isMovable(stmt ast.Stmt, object Place, obstacle ast.Stmt) bool {
	if assignment, ok := stmt.(*ast.AssignStmt); ok && (assignment.Tok == token.DEFINE || len(assignment.Lhs) > 1 || !d.Mentions(assignment.Lhs[0], object)) ||
		!ok && !Is[*ast.ExprStmt](stmt) && !Is[*ast.IncDecStmt](stmt) {
		return false
	}
	for node := range ast.Preorder(stmt) {
		name, ok := node.(*ast.Ident)
		if !ok || d.ObjectOf(name) == nil || d.lookup(name.Name, stmt.Pos()) != d.ObjectOf(name) {
			continue
		}
		variable, isVariable := d.PlaceOf(name)
		if d.lookup(name.Name, obstacle.End()) != d.ObjectOf(name) || isVariable && slices.ContainsFunc(d.Assignments(variable), func(target ast.Expr) bool {
			return stmt.End() <= target.Pos() && target.Pos() < obstacle.End()
		}) {
			return false
		}
	}
	return true
}
