// Package fix builds the text edits of fixes, and finds the names and statements
// that they are written with. Whether an edit is safe is asked of package query.
package fix

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// A Decl is a top-level declaration, usually a function, with its closures.
type Decl struct {
	*types.Info
	Root ast.Decl

	pass     *analysis.Pass
	file     *ast.File
	source   []byte
	cursor   inspector.Cursor // at Root
	mentions map[types.Object][]inspector.Cursor
}

// DeclAt returns the declaration around a position, or nil if the position is not
// in the package or its source cannot be read.
func DeclAt(pass *analysis.Pass, at trace.Position) *Decl {
	file, pos, ok := syntax.Find(pass, at)
	if !ok {
		return nil
	}
	i := slices.IndexFunc(file.Decls, func(decl ast.Decl) bool { return decl.Pos() <= pos && pos < decl.End() })
	source, err := pass.ReadFile(at.File)
	if i < 0 || err != nil || len(source) != pass.Fset.File(pos).Size() {
		return nil
	}
	root, _ := inspector.New([]*ast.File{file}).Root().FindNode(file.Decls[i])
	d := &Decl{Info: pass.TypesInfo, Root: file.Decls[i], pass: pass, file: file, source: source, cursor: root, mentions: map[types.Object][]inspector.Cursor{}}
	for name := range root.Preorder((*ast.Ident)(nil)) {
		object := d.ObjectOf(name.Node().(*ast.Ident))
		d.mentions[object] = append(d.mentions[object], name)
	}
	return d
}

// Parent returns the node that holds node, or nil for the declaration itself.
func (d *Decl) Parent(node ast.Node) ast.Node {
	for outer := range d.Outward(node) {
		if outer != node {
			return outer
		}
	}
	return nil
}

// Outward yields node and then each node around it. It yields nothing for a node of another declaration.
func (d *Decl) Outward(node ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		if node == nil {
			return
		}
		if start, ok := d.cursor.FindNode(node); ok {
			for outer := range start.Enclosing() {
				if !yield(outer.Node()) || outer == d.cursor {
					return
				}
			}
		}
	}
}

// Enclosing returns the innermost T that is or holds node, or the zero T.
func Enclosing[T ast.Node](d *Decl, node ast.Node) (found T) {
	for outer := range d.Outward(node) {
		if found, ok := outer.(T); ok {
			return found
		}
	}
	return found
}

// Within reports whether inner is outer or a part of it. Nothing is within nil.
func Within(inner, outer ast.Node) bool {
	return inner != nil && outer != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// Node returns the innermost node at a position, or nil if that is outside the declaration.
func (d *Decl) Node(at trace.Position) ast.Node {
	pos := d.pos(at)
	if !pos.IsValid() {
		return nil
	}
	var innermost ast.Node
	ast.Inspect(d.Root, func(node ast.Node) bool {
		holds := node != nil && node.Pos() <= pos && pos < node.End()
		if holds {
			innermost = node
		}
		return holds
	})
	return innermost
}

func (d *Decl) pos(at trace.Position) token.Pos {
	lines := d.pass.Fset.File(d.file.FileStart)
	if at.File != lines.Name() || at.Line < 1 || at.Line > lines.LineCount() {
		return token.NoPos
	}
	if pos := lines.LineStart(at.Line) + token.Pos(at.Column-1); d.Root.Pos() <= pos && pos < d.Root.End() {
		return pos
	}
	return token.NoPos
}

// Hop returns the last hop of chain that is in the declaration, or nil.
func (d *Decl) Hop(chain *trace.Chain) *trace.Chain {
	var last *trace.Chain
	for ; chain != nil; chain = chain.Next {
		if d.pos(chain.Position).IsValid() {
			last = chain
		}
	}
	return last
}

// Stmt returns the statement at which chain ends, or leaves the declaration, or nil.
func (d *Decl) Stmt(chain *trace.Chain) ast.Stmt {
	if hop := d.Hop(chain); hop != nil {
		return Enclosing[ast.Stmt](d, d.Node(hop.Position))
	}
	return nil
}

// Call returns the call at which chain ends, or leaves the declaration, or nil.
func (d *Decl) Call(chain *trace.Chain) *ast.CallExpr {
	hop := d.Hop(chain)
	if hop == nil {
		return nil
	}
	start, callee := d.Node(hop.Position), hop.Callee[strings.LastIndex(hop.Callee, ".")+1:]
	for node := range d.Outward(start) {
		if call, ok := node.(*ast.CallExpr); ok && call.Pos() == start.Pos() && (callee == "" || CalleeName(call) == callee) {
			return call
		}
	}
	return nil
}

// IsDirect reports whether chain ends in the declaration, and not in a helper.
func (d *Decl) IsDirect(chain *trace.Chain) bool { return d.Hop(chain) == chain.Last() }

// Callee returns the function, method or variable that call calls, or nil.
func (d *Decl) Callee(call *ast.CallExpr) types.Object { return typeutil.Callee(d.Info, call) }

// CalleeName returns the unqualified name that call calls, or "".
func CalleeName(call *ast.CallExpr) string {
	switch fun := call.Fun.(type) {
	case *ast.Ident:
		return fun.Name
	case *ast.SelectorExpr:
		return fun.Sel.Name
	}
	return ""
}

// Text returns node as it is written.
func (d *Decl) Text(node ast.Node) string { return d.between(node.Pos(), node.End()) }

// Line returns the line on which node begins.
func (d *Decl) Line(node ast.Node) int { return d.line(node.Pos()) }

func (d *Decl) between(from, to token.Pos) string {
	return string(d.source[from-d.file.FileStart : to-d.file.FileStart])
}

func (d *Decl) line(pos token.Pos) int { return d.pass.Fset.PositionFor(pos, false).Line }

// Where names a position for a remedy that is printed at another.
func Where(at, from trace.Position) string {
	if at.File == from.File {
		return fmt.Sprintf("line %d", at.Line)
	}
	return fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line)
}
