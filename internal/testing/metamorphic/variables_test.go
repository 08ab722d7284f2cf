package metamorphic

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// needsAddress reports whether the moved parts of d could tell a copy of the
// variable from the variable itself.
func needsAddress(d *declaration, variable *types.Var, moved []ast.Node) bool {
	whole := usageOf(d.info(), variable, d.node)
	return whole.addressed || whole.assigned && whole.captured ||
		slices.ContainsFunc(moved, func(part ast.Node) bool { return usageOf(d.info(), variable, part).assigned })
}

// A usage is what some code does to a variable's own memory.
type usage struct{ assigned, addressed, captured bool }

func usageOf(info *types.Info, variable *types.Var, code ast.Node) usage {
	isPart := func(expr ast.Expr) bool { return holderOf(info, expr) == variable }
	var u usage
	for node := range ast.Preorder(code) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			u.assigned = u.assigned || slices.ContainsFunc(node.Lhs, isPart)
		case *ast.IncDecStmt:
			u.assigned = u.assigned || isPart(node.X)
		case *ast.RangeStmt:
			u.assigned = u.assigned || isPart(node.Key) || isPart(node.Value)
		case *ast.UnaryExpr:
			u.addressed = u.addressed || node.Op == token.AND && isPart(node.X)
		case *ast.SliceExpr:
			u.addressed = u.addressed || is[*types.Array](info.TypeOf(node.X)) && isPart(node.X)
		case *ast.SelectorExpr:
			u.addressed = u.addressed || takesAddressOfReceiver(info.Selections[node]) && isPart(node.X)
		case *ast.FuncLit:
			u.captured = u.captured || variable.Pos() < node.Pos() && mentions(info, node, variable)
		}
	}
	return u
}

// holderOf returns the variable in whose own memory expr lies, if any.
func holderOf(info *types.Info, expr ast.Expr) types.Object {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return info.Uses[expr]
	case *ast.SelectorExpr:
		if selection := info.Selections[expr]; selection != nil && !selection.Indirect() {
			return holderOf(info, expr.X)
		}
	case *ast.IndexExpr:
		if is[*types.Array](info.TypeOf(expr.X)) {
			return holderOf(info, expr.X)
		}
	}
	return nil
}

func takesAddressOfReceiver(selection *types.Selection) bool {
	return selection != nil && selection.Kind() == types.MethodVal && !is[*types.Pointer](selection.Recv()) &&
		is[*types.Pointer](selection.Obj().(*types.Func).Signature().Recv().Type())
}

func mentions(info *types.Info, code ast.Node, variable *types.Var) bool {
	for node := range ast.Preorder(code) {
		if name, ok := node.(*ast.Ident); ok && info.Uses[name] == variable {
			return true
		}
	}
	return false
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}
