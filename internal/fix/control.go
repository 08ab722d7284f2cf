package fix

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// Statements returns the statements of a block or a clause, and nil for any other node.
func Statements(block ast.Node) []ast.Stmt {
	switch block := block.(type) {
	case *ast.BlockStmt:
		return block.List
	case *ast.CaseClause:
		return block.Body
	case *ast.CommClause:
		return block.Body
	}
	return nil
}

// Listed returns the innermost statement around node that new statements can
// stand next to, or nil.
func (d *Decl) Listed(node ast.Node) ast.Stmt {
	for outer := range d.Outward(node) {
		switch outer := outer.(type) {
		case *ast.CaseClause, *ast.CommClause:
		case ast.Stmt:
			if slices.Contains(Statements(d.Parent(outer)), outer) {
				return outer
			}
		}
	}
	return nil
}

// Leading returns the listed statement that runs node before anything else, or nil.
// An else-if, for one, has no place ahead of it.
func (d *Decl) Leading(node ast.Node) ast.Stmt {
	stmt := Enclosing[ast.Stmt](d, node)
	if branch, ok := d.Parent(stmt).(*ast.IfStmt); ok && branch.Init == stmt {
		stmt = branch
	}
	switch stmt := stmt.(type) {
	case *ast.IfStmt:
		if stmt.Init != nil && !Within(node, stmt.Init) {
			return nil
		}
	case *ast.AssignStmt, *ast.DeclStmt, *ast.ExprStmt, *ast.IncDecStmt, *ast.ReturnStmt:
	default:
		return nil
	}
	if d.Listed(stmt) != stmt {
		return nil
	}
	return stmt
}

// Following returns the statements after stmt in its block.
func (d *Decl) Following(stmt ast.Stmt) []ast.Stmt {
	list := Statements(d.Parent(stmt))
	return list[slices.Index(list, stmt)+1:]
}

// Above returns the listed statement around first whose block holds later too, or nil.
func (d *Decl) Above(first, later ast.Node) ast.Stmt {
	for stmt := d.Listed(first); stmt != nil; stmt = d.Listed(d.Parent(stmt)) {
		if Within(later, d.Parent(stmt)) {
			return stmt
		}
	}
	return nil
}

// Repeats reports whether node may run again, or late, without since running
// first: it is in a loop or a closure that since is not in.
func (d *Decl) Repeats(node, since ast.Node) bool {
	for inner := range d.Outward(node) {
		switch outer := d.Parent(inner).(type) {
		case *ast.ForStmt, *ast.FuncLit:
			return !Within(since, outer)
		case *ast.RangeStmt:
			if inner == outer.Body {
				return !Within(since, outer)
			}
		}
	}
	return false
}

// IsExit reports whether block ends in a return or a continue.
func IsExit(block ast.Node) bool {
	list := Statements(block)
	if len(list) == 0 {
		return false
	}
	jump, ok := list[len(list)-1].(*ast.BranchStmt)
	return ok && jump.Tok == token.CONTINUE || Is[*ast.ReturnStmt](list[len(list)-1])
}

// IsErrorCheck reports whether stmt is an if statement without an else that
// leaves when an error is not nil.
func (d *Decl) IsErrorCheck(stmt ast.Stmt) bool {
	check, ok := stmt.(*ast.IfStmt)
	if !ok || check.Else != nil || !IsExit(check.Body) {
		return false
	}
	test, ok := check.Cond.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && d.Types[test.Y].IsNil() && ssax.IsError(d.TypeOf(test.X))
}

// Is reports whether node is a T.
func Is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// Has reports whether node is or holds a T.
func Has[T ast.Node](node ast.Node) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(node)), Is[T])
}
