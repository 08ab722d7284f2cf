package load

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// cgoNames is the set of names that cgoTypesFile declares.
type cgoNames map[string]bool

func declaredNames(file *ast.File) cgoNames {
	names := cgoNames{}
	for _, node := range topLevel(file) {
		switch node := node.(type) {
		case *ast.FuncDecl:
			names[node.Name.Name] = true
		case *ast.TypeSpec:
			names[node.Name.Name] = true
		case *ast.ValueSpec:
			names[node.Names[0].Name] = true
		}
	}
	return names
}

func (names cgoNames) rewrite(file *ast.File) {
	if !slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` }) {
		return
	}
	wantsErrno := map[ast.Node]bool{}
	noteCall := func(results int, values []ast.Expr) {
		if results == 2 && len(values) == 1 {
			if call, ok := values[0].(*ast.CallExpr); ok {
				wantsErrno[call.Fun] = true
			}
		}
	}
	astutil.Apply(file, func(c *astutil.Cursor) bool {
		switch node := c.Node().(type) {
		case *ast.AssignStmt:
			noteCall(len(node.Lhs), node.Rhs)
		case *ast.ValueSpec:
			noteCall(len(node.Names), node.Values)
		case *ast.SelectorExpr:
			if qualifier, ok := node.X.(*ast.Ident); ok && qualifier.Name == "C" {
				// The parentheses span the text of C.name exactly.
				counterpart := names.counterpart(node, c.Name() == "Fun", wantsErrno[node])
				c.Replace(&ast.ParenExpr{Lparen: node.Pos(), X: counterpart, Rparen: node.End() - 1})
				return false
			}
		}
		return true
	}, nil)
}

// counterpart returns the Go expression for C.name, or C.name itself if there is none.
func (names cgoNames) counterpart(selector *ast.SelectorExpr, called, wantsErrno bool) ast.Expr {
	name, pos := selector.Sel.Name, selector.Pos()
	if name == "malloc" {
		name = "_CMalloc"
	}
	ident := func(prefix string) *ast.Ident { return &ast.Ident{NamePos: pos, Name: prefix + name} }
	switch {
	case wantsErrno && names["_C2func_"+name]:
		return ident("_C2func_")
	case called && names["_Cfunc_"+name]:
		return ident("_Cfunc_")
	case names["_Cvar_"+name]:
		return &ast.StarExpr{Star: pos, X: ident("_Cvar_")}
	case names["_Cmacro_"+name]:
		return &ast.CallExpr{Fun: ident("_Cmacro_"), Lparen: pos, Rparen: pos}
	}
	for _, prefix := range []string{"_Ctype_", "_Ciconst_", "_Cfconst_", "_Csconst_", "_Cfpvar_fp_"} {
		if names[prefix+name] {
			return ident(prefix)
		}
	}
	return selector
}
