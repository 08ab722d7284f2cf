package informercopy

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/edit"
	"github.com/aliaslint/aliaslint/internal/flow"
	"github.com/aliaslint/aliaslint/internal/heap"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/syntax"
	"github.com/aliaslint/aliaslint/internal/trace"
)

// fix copies the object where it enters the function. Every later use then sees
// one object, as it did before, and only the cache is spared.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	if d := edit.DeclAt(pass, b.statement.Position); d != nil {
		if remedy, edits := b.dropOption(d); edits != nil {
			return remedy, edits
		}
		if remedy, edits := b.copyOnEntry(pass, d); edits != nil {
			return remedy, edits
		}
	}
	return fmt.Sprintf("take a deep copy of %s where it comes from the cache (%s), and use the copy in its place from there on",
		b.name(pass), edit.Where(b.at.Root.Origin.Position, b.statement.Position)), nil
}

// dropOption lets a controller-runtime read make its own copy.
func (b bug) dropOption(d *edit.Decl) (string, []analysis.TextEdit) {
	read := d.Call(b.at.Root.Origin)
	if read == nil || !d.IsDirect(b.at.Root.Origin) || len(b.cachedRoots(d)) > 1 {
		return "", nil
	}
	for i, arg := range read.Args {
		if option, ok := arg.(*ast.SelectorExpr); ok && i > 0 && model.IsNoDeepCopy(d.TypeOf(arg)) && d.StaysImported(option) {
			fix := d.NewFix()
			fix.ReplaceRange(read.Args[i-1].End(), arg.End(), "")
			return fmt.Sprintf("read a copy: remove %s from line %d", d.Text(arg), d.Line(arg)), fix.Edits()
		}
	}
	return "", nil
}

func (b bug) copyOnEntry(pass *analysis.Pass, d *edit.Decl) (string, []analysis.TextEdit) {
	var copies []rebinding
	for _, root := range b.cachedRoots(d) {
		in, ok := b.entryOf(pass, d, root)
		if !ok {
			return "", nil
		}
		needed := in.rebindings(d.Stmt(b.statement))
		if len(needed) == 0 {
			return "", nil
		}
		copies = append(copies, needed...)
	}
	fix, remedy := d.NewFix(), ""
	for i, c := range copies {
		if !slices.ContainsFunc(copies[:i], func(earlier rebinding) bool { return earlier.covers(c) }) {
			remedy = c.write(fix)
		}
	}
	return remedy, fix.Edits()
}

// cachedRoots returns each cached object that the statement may change.
func (b bug) cachedRoots(d *edit.Decl) []*heap.Root {
	var roots []*heap.Root
	stmt := d.Stmt(b.statement)
	for _, e := range b.flow.Events {
		if at := flow.ChangesCache(e); at != nil && !slices.Contains(roots, at.Root) && d.Stmt(e.Chain) == stmt {
			roots = append(roots, at.Root)
		}
	}
	slices.SortFunc(roots, func(x, y *heap.Root) int { return x.Origin.Compare(y.Origin.Position) })
	return roots
}

// writesTo returns the statements of the declaration that change a cached object.
func (b bug) writesTo(pass *analysis.Pass, d *edit.Decl, root *heap.Root) []ast.Stmt {
	var writes []ast.Stmt
	for _, e := range b.flow.Events {
		if at := flow.ChangesCache(e); at != nil && at.Root == root {
			if stmt := d.Stmt(syntax.Statement(pass, e.Chain)); stmt != nil {
				writes = append(writes, stmt)
			}
		}
	}
	return writes
}

// otherTargets returns the kinds of memory, besides the cache, that the very same write may go to.
func (b bug) otherTargets() []heap.Kind {
	var kinds []heap.Kind
	for _, e := range b.flow.Events {
		if e.Site != b.write.Site || e.Kind != b.write.Kind || !sameWay(e.Chain, b.write.Chain) {
			continue
		}
		targets := e.Subject.Objects
		if !e.Replies() && e.At != nil {
			targets = []*heap.Loc{e.At}
		}
		for _, target := range targets {
			kinds = append(kinds, target.Root.Kind)
		}
	}
	return kinds
}

func sameWay(a, b *trace.Chain) bool {
	for a != nil && b != nil && a.Position == b.Position {
		a, b = a.Next, b.Next
	}
	return a == nil && b == nil
}
