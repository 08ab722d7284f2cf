// Package syntax leads from the engine's positions back to the source of a package.
package syntax

import (
	"cmp"
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/aliaslint/aliaslint/internal/access"
	"github.com/aliaslint/aliaslint/internal/heap"
	"github.com/aliaslint/aliaslint/internal/trace"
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

// InTest reports whether a position is in a test file.
func InTest(at trace.Position) bool { return strings.HasSuffix(at.File, "_test.go") }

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

// Name returns what the function calls the object at l, or "the object".
func Name(pass *analysis.Pass, l *heap.Loc) string {
	if l == nil {
		return "the object"
	}
	name := l.Root.Name[strings.LastIndex(l.Root.Name, ".")+1:]
	if name == "" && l.Root.Origin != nil {
		name = Variable(pass, l.Root.Origin.Position)
	}
	switch path := l.Path(); {
	case name == "":
		return "the object"
	case l.Through(access.Elem):
		return "an element of " + name
	case path.String() != "":
		return name + "." + path.String()
	}
	return name
}

// Variable returns the variable that the expression at a position is assigned
// to, or that is declared there, or "".
func Variable(pass *analysis.Pass, at trace.Position) string {
	for _, node := range Enclosing(pass, at) {
		switch node := node.(type) {
		case *ast.Ident:
			if pass.TypesInfo.Defs[node] != nil {
				return node.Name
			}
		case *ast.AssignStmt:
			if name := Base(node.Lhs[0]); name != nil && name.Name != "_" && name.Name != "err" {
				return name.Name
			}
			return ""
		case *ast.ValueSpec:
			return node.Names[0].Name
		case ast.Stmt:
			return ""
		}
	}
	return ""
}

// Base returns the variable that an expression such as a.b[i].c starts from, or nil.
func Base(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return Base(expr.X)
	case *ast.IndexExpr:
		return Base(expr.X)
	case *ast.StarExpr:
		return Base(expr.X)
	case *ast.TypeAssertExpr:
		return Base(expr.X)
	case *ast.CallExpr:
		if method, ok := expr.Fun.(*ast.SelectorExpr); ok {
			return Base(method.X)
		}
	}
	return nil
}

// Actor names who does what happens at the start of chain.
func Actor(chain *trace.Chain) string {
	if chain.Next != nil && chain.Callee == "" {
		return chain.Next.Function
	}
	return cmp.Or(chain.Callee, "this statement")
}
