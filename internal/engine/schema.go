package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// exportSchemas tells the importers which of the package's types and fields have a marker for the server.
func (p *program) exportSchemas() {
	for _, file := range p.pass.Files {
		// Markers may stand in a comment of their own, above the type's documentation.
		above := file.Name.End()
		for _, decl := range file.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range group.Specs {
					if declared, ok := spec.(*ast.TypeSpec); ok {
						p.exportSchema(declared, commentsBetween(file, above, declared.Pos()), file)
					}
					above = spec.End()
				}
			}
			above = decl.End()
		}
	}
}

func (p *program) exportSchema(declared *ast.TypeSpec, above []*ast.CommentGroup, file *ast.File) {
	schema := &summary.Schema{IsRuled: slices.ContainsFunc(above, model.HasSchemaRule)}
	if members, ok := declared.Type.(*ast.StructType); ok {
		from := members.Fields.Opening
		for _, member := range members.Fields.List {
			if slices.ContainsFunc(commentsBetween(file, from, member.End()), model.HasSchemaRule) {
				schema.IsRuled = schema.IsRuled || len(member.Names) == 0
				for _, name := range member.Names {
					schema.RuledFields = append(schema.RuledFields, access.Step(name.Name))
				}
			}
			from = member.End()
		}
	}
	if object := p.pass.TypesInfo.Defs[declared.Name]; object != nil && (schema.IsRuled || len(schema.RuledFields) > 0) {
		p.pass.ExportObjectFact(object, schema)
	}
}

func commentsBetween(file *ast.File, from, to token.Pos) []*ast.CommentGroup {
	indexOf := func(pos token.Pos) int {
		i, _ := slices.BinarySearchFunc(file.Comments, pos, func(group *ast.CommentGroup, pos token.Pos) int { return int(group.Pos() - pos) })
		return i
	}
	return file.Comments[indexOf(from):indexOf(to)]
}

// HasSchemaRule reports whether a marker has the server check or fill in a t, or that field of it.
func (p *Package) HasSchemaRule(t types.Type, field access.Step) bool {
	var schema summary.Schema
	declared := declarationOf(t)
	return declared != nil && p.program.pass.ImportObjectFact(declared, &schema) && (schema.IsRuled || slices.Contains(schema.RuledFields, field))
}
