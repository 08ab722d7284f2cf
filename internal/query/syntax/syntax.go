// Package syntax leads from the engine's positions back to the source of a package.
package syntax

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Find returns the file and the place of a position, if it is in the package.
func Find(pass *analysis.Pass, at trace.Position) (*ast.File, token.Pos, bool) {
	for _, file := range pass.Files {
		if lines := pass.Fset.File(file.FileStart); lines.Name() == at.File && at.Line <= lines.LineCount() {
			return file, lines.LineStart(at.Line) + token.Pos(at.Column-1), true
		}
	}
	return nil, token.NoPos, false
}

// IsInTestSuite reports whether a position is in a file of the package that imports a test framework.
func IsInTestSuite(pass *analysis.Pass, at trace.Position) bool {
	file, _, ok := Find(pass, at)
	return ok && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		path, _ := strconv.Unquote(spec.Path.Value)
		return (spec.Name == nil || spec.Name.Name != "_") && model.IsTestFramework(path)
	})
}

// Enclosing returns the nodes around a position, innermost first, or nil if it
// is not in the package.
func Enclosing(pass *analysis.Pass, at trace.Position) []ast.Node {
	file, pos, ok := Find(pass, at)
	if !ok {
		return nil
	}
	path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	return path
}

// StatementStart returns the start of the innermost statement around a position.
func StatementStart(pass *analysis.Pass, at trace.Position) token.Pos {
	for _, node := range Enclosing(pass, at) {
		switch node.(type) {
		case ast.Stmt, ast.Decl:
			return node.Pos()
		}
	}
	return token.NoPos
}

// Statement returns where a finding about chain stands: at its start or, if that
// only hands over a function of this package, inside that function.
func Statement(pass *analysis.Pass, chain *trace.Chain) *trace.Chain {
	for chain.Callback && inPackage(pass, chain.Next) {
		chain = chain.Next
	}
	return chain
}

// Parting returns where chain parts from other, as far as that is in the package.
func Parting(pass *analysis.Pass, chain, other *trace.Chain) *trace.Chain {
	for range chain.Shared(other) {
		if inPackage(pass, chain.Next) {
			chain = chain.Next
		}
	}
	return Statement(pass, chain)
}

func inPackage(pass *analysis.Pass, chain *trace.Chain) bool {
	if chain == nil {
		return false
	}
	_, _, ok := Find(pass, chain.Position)
	return ok
}
