package load

import (
	"go/ast"
	"go/token"
	"slices"
)

// keepExported drops the declarations that no exported one leads to, as export data
// would. It goes by names alone, so it may keep a few more.
func keepExported(files []*ast.File) {
	waiting := map[string][]ast.Decl{} // by the names that lead to them
	for _, file := range files {
		file.Decls = ungrouped(file.Decls)
		for _, decl := range file.Decls {
			for _, name := range namesLeadingTo(decl) {
				waiting[name] = append(waiting[name], decl)
			}
		}
	}
	isKept := map[ast.Decl]bool{}
	var keep func(name string)
	keep = func(name string) {
		decls := waiting[name]
		delete(waiting, name)
		for _, decl := range decls {
			if !isKept[decl] {
				isKept[decl] = true
				eachUnexported(decl, keep)
			}
		}
	}
	for name, decls := range waiting {
		if token.IsExported(name) || slices.ContainsFunc(decls, isAlias) {
			keep(name)
		}
	}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { return !isKept[decl] && namesLeadingTo(decl) != nil })
	}
}

// isAlias holds for a name under which an exported type may get methods.
func isAlias(decl ast.Decl) bool {
	group, ok := decl.(*ast.GenDecl)
	return ok && group.Tok == token.TYPE && group.Specs[0].(*ast.TypeSpec).Assign.IsValid()
}

// ungrouped gives each type and variable a declaration of its own. A constant depends on its place in its group.
func ungrouped(decls []ast.Decl) (single []ast.Decl) {
	for _, decl := range decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.TYPE && group.Tok != token.VAR {
			single = append(single, decl)
			continue
		}
		for _, spec := range group.Specs {
			single = append(single, &ast.GenDecl{TokPos: spec.Pos(), Tok: group.Tok, Specs: []ast.Spec{spec}})
		}
	}
	return single
}

// namesLeadingTo returns the names that decl declares. A method goes with the names in its receiver's type.
func namesLeadingTo(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv.NumFields() == 0 {
			return []string{decl.Name.Name}
		}
		for node := range ast.Preorder(decl.Recv.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				return []string{name.Name}
			}
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					names = append(names, name.Name)
				}
			}
		}
	}
	return names
}

// eachUnexported visits the unexported names in node that may refer to its package's declarations.
func eachUnexported(node ast.Node, visit func(name string)) {
	ast.Inspect(node, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Field:
			eachUnexported(node.Type, visit)
			return false
		case *ast.Ident:
			if !node.IsExported() && node.Name != "_" {
				visit(node.Name)
			}
		}
		return true
	})
}
