package load

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// removeIllTyped takes the function bodies and variable initialisers that
// go/ssa could not build out of a package, and returns their names. To an
// analyzer the functions then look like those written in assembly.
//
// The type checker's errors are not enough to go by: it stays silent about the
// uses of a declaration that was already invalid when it was imported.
func removeIllTyped(files []*ast.File, info *types.Info, errorPositions []token.Pos) []*ast.Ident {
	illTyped := func(node ast.Node) bool {
		return slices.ContainsFunc(errorPositions, func(pos token.Pos) bool { return spans(node, pos) }) ||
			lacksTypes(node, info)
	}
	var removed []*ast.Ident
	for _, file := range files {
		for _, node := range topLevel(file) {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Body != nil && illTyped(node) {
					removed = append(removed, node.Name)
					removeBody(file, node)
				}
			case *ast.ValueSpec:
				if len(node.Values) > 0 && illTyped(node) {
					removed = append(removed, node.Names[0])
					removeInitialiser(info, node)
				}
			}
		}
		removeUndefined(file, info)
	}
	return removed
}

// removeBody takes the body's comments along, lest a directive there be reported as unused.
func removeBody(file *ast.File, function *ast.FuncDecl) {
	file.Comments = slices.DeleteFunc(file.Comments, func(c *ast.CommentGroup) bool { return spans(function.Body, c.Pos()) })
	function.Body = nil
}

func removeInitialiser(info *types.Info, spec *ast.ValueSpec) {
	info.InitOrder = slices.DeleteFunc(info.InitOrder, func(init *types.Initializer) bool { return spans(spec, init.Rhs.Pos()) })
	spec.Values = nil
}

// removeUndefined drops the declarations that gave no object, such as the
// second of two with one name.
func removeUndefined(file *ast.File, info *types.Info) {
	undefined := func(name *ast.Ident) bool { return info.Defs[name] == nil }
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			return undefined(decl.Name)
		case *ast.GenDecl:
			decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					return undefined(spec.Name)
				case *ast.ValueSpec:
					spec.Names = slices.DeleteFunc(spec.Names, undefined)
					return len(spec.Names) == 0
				}
				return false
			})
			return false
		}
		return true
	})
}

// lacksTypes reports whether a name or an operation under root has no valid type.
func lacksTypes(root ast.Node, info *types.Info) bool {
	for node := range ast.Preorder(root) {
		switch node := node.(type) {
		case *ast.Ident:
			if isUnresolved(node, info) {
				return true
			}
		case *ast.CallExpr, *ast.CompositeLit, *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr:
			if t := info.TypeOf(node.(ast.Expr)); t == nil || isInvalid(t) {
				return true
			}
		}
	}
	return false
}

func isUnresolved(name *ast.Ident, info *types.Info) bool {
	switch object := info.ObjectOf(name).(type) {
	case nil:
		_, declares := info.Defs[name] // the variable of a type switch has no single object
		return !declares && name.Name != "_"
	case *types.PkgName, *types.Label, *types.Builtin:
		return false
	case *types.Const:
		return isInvalid(object.Type()) || object.Val().Kind() == constant.Unknown
	default:
		return isInvalid(object.Type())
	}
}

// isInvalid does not look into structs and interfaces: code can pass them
// around safely, and its use of an invalid member shows in that member's name.
func isInvalid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Map:
		return isInvalid(t.Key()) || isInvalid(t.Elem())
	case interface{ Elem() types.Type }:
		return isInvalid(t.Elem())
	case *types.Signature:
		return isInvalid(t.Params()) || isInvalid(t.Results())
	case *types.Tuple:
		for v := range t.Variables() {
			if isInvalid(v.Type()) {
				return true
			}
		}
		return false
	default:
		return t.Underlying() == types.Typ[types.Invalid]
	}
}

func inFunctionBody(files []*ast.File, pos token.Pos) bool {
	for _, file := range files {
		for _, decl := range file.Decls {
			if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && spans(function.Body, pos) {
				return true
			}
		}
	}
	return false
}

// topLevel lists the functions of a file and the specs of its other declarations.
func topLevel(file *ast.File) []ast.Node {
	var nodes []ast.Node
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			nodes = append(nodes, decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				nodes = append(nodes, spec)
			}
		}
	}
	return nodes
}

func spans(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }
