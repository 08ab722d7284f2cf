package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
)

// exportRuled tells the importers which of the package's types have a marker for the server.
func (p *program) exportRuled() {
	for _, file := range p.pass.Files {
		// Markers may stand in a comment of their own, above the type's documentation.
		above := file.Name.End()
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
				isMarked := slices.ContainsFunc(commentsBetween(file, above, group.End()), model.HasSchemaRule)
				for _, spec := range group.Specs {
					declared := spec.(*ast.TypeSpec)
					if object := p.pass.Pkg.Scope().Lookup(declared.Name.Name); object != nil && (isMarked || p.isDefinedByAnother(declared)) {
						p.pass.ExportObjectFact(object, &summary.Ruled{})
					}
				}
			}
			above = decl.End()
		}
	}
}

// isDefinedByAnother reports whether a type may inherit the markers of a second one, which go/types does not keep.
func (p *program) isDefinedByAnother(declared *ast.TypeSpec) bool {
	return !declared.Assign.IsValid() && declarationOf(p.pass.TypesInfo.TypeOf(declared.Type)) != nil
}

func commentsBetween(file *ast.File, from, to token.Pos) []*ast.CommentGroup {
	indexOf := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(file.Comments, pos, func(group *ast.CommentGroup, pos token.Pos) int { return int(group.Pos() - pos) })
		return i
	}
	return file.Comments[indexOf(from):indexOf(to)]
}

// HasSchemaRule reports whether a marker has the server check or fill in any part of a t.
func (p *Package) HasSchemaRule(t types.Type) bool {
	return model.HasOwnPart(t, func(part *types.TypeName) bool { return p.program.pass.ImportObjectFact(part, new(summary.Ruled)) })
}
