package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// A site is where a finding stands, in a file of the package.
type site struct {
	syntax *ast.File
	lines  *token.File
	pos    token.Pos
}

// editable reports whether the edits may be offered: they stay within this
// file, and no generator, cgo included, wrote it.
func (s site) editable(edits []analysis.TextEdit) bool {
	return !ast.IsGenerated(s.syntax) && !slices.ContainsFunc(edits, func(edit analysis.TextEdit) bool {
		return edit.Pos < s.syntax.FileStart || max(edit.Pos, edit.End) > s.syntax.FileEnd
	})
}

// end is where an editor stops underlining: after the last node that ends on
// the finding's line.
func (s site) end() token.Pos {
	line := s.lines.PositionFor(s.pos, false).Line
	end := s.pos
	ast.Inspect(s.syntax, func(node ast.Node) bool {
		if node == nil || node.End() <= s.pos || s.lines.PositionFor(node.Pos(), false).Line > line {
			return false
		}
		if s.lines.PositionFor(node.End(), false).Line == line {
			end = max(end, node.End())
		}
		return true
	})
	return end
}

// function names the enclosing declaration, such as "(*Controller).sync". A
// closure goes by the name of the function or variable that holds it.
func (s site) function() string {
	for name, node := range Declarations(s.syntax) {
		if s.within(node) {
			return name
		}
	}
	return ""
}

// Declarations yields what a finding can name as its function.
func Declarations(file *ast.File) iter.Seq2[string, ast.Node] {
	return func(yield func(string, ast.Node) bool) {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if !yield(functionName(decl), decl) {
					return
				}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					if value, ok := spec.(*ast.ValueSpec); ok && len(value.Names) > 0 && !yield(value.Names[0].Name, value) {
						return
					}
				}
			}
		}
	}
}

func (s site) within(node ast.Node) bool { return node.Pos() <= s.pos && s.pos < node.End() }

func functionName(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() == 0 {
		return decl.Name.Name
	}
	receiver, _, _ := strings.Cut(types.ExprString(ast.Unparen(decl.Recv.List[0].Type)), "[")
	return "(" + receiver + ")." + decl.Name.Name
}
