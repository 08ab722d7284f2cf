package engine

import (
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// Expressions returns the SSA value of each expression of one of the package's functions.
func (p *Package) Expressions(fn *ssa.Function) map[ast.Expr]ssa.Value {
	if p.annotated == nil {
		pass := p.program.pass
		prog := ssax.NewProgram(pass.Fset, pass.Pkg, pass.TypesInfo, ssa.GlobalDebug)
		p.annotated = prog.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false)
		p.annotated.Build()
	}
	return ssax.Expressions(fn, p.annotated)
}
