package ssax

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/model"
)

// NewProgram returns a program in which pkg can be built. Its imports have only the
// functions and variables that pkg names: all their members would often be more than
// its own, and go/ssa makes the methods when it meets them.
func NewProgram(fset *token.FileSet, pkg *types.Package, info *types.Info, mode ssa.BuilderMode) *ssa.Program {
	used := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	names, isListed := map[*types.Package][]*ast.Ident{}, map[types.Object]bool{}
	for name, object := range info.Uses {
		if from := object.Pkg(); from != nil && from != pkg && object.Parent() == from.Scope() && !isListed[object] {
			used.Defs[name], isListed[object] = object, true
			names[from] = append(names[from], name)
		}
	}
	prog := ssa.NewProgram(fset, mode)
	prog.SetNoReturn(model.NeverReturns)
	for _, imported := range pkg.Imports() {
		// A name in a constant declaration becomes a member without syntax, whatever it stands for.
		members := &ast.GenDecl{Tok: token.CONST, Specs: []ast.Spec{&ast.ValueSpec{Names: names[imported]}}}
		prog.CreatePackage(imported, []*ast.File{{Decls: []ast.Decl{members}}}, used, true)
	}
	return prog
}
