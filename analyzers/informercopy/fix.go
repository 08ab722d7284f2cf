package informercopy

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix copies the object where it enters the function. Every later use then sees
// one object, as it did before, and only the cache is spared.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	if d := fix.DeclAt(pass, b.statement.Position); d != nil {
		if remedy, edits := b.dropOption(d); edits != nil {
			return remedy, edits
		}
		if remedy, edits := b.copyOnEntry(d, func(object *heap.Loc) (entry, bool) { return b.entryOf(pass, d, object) }); edits != nil {
			return remedy, edits
		}
		if helper, params := b.forwardedTo(pass, d); helper != nil {
			if remedy, edits := b.copyOnEntry(helper, func(object *heap.Loc) (entry, bool) { return b.entryBy(pass, helper, params, object), true }); edits != nil {
				return remedy, edits
			}
		}
	}
	return fmt.Sprintf("take a deep copy of %s where it comes from the cache (%s), and use the copy in its place from there on",
		b.name(pass), fix.Where(b.at.Root.Origin.Position, b.statement.Position)), nil
}

// dropOption lets a controller-runtime read make its own copy.
func (b bug) dropOption(d *fix.Decl) (string, []analysis.TextEdit) {
	read := d.Call(b.at.Root.Origin)
	if read == nil || !d.IsDirect(b.at.Root.Origin) || len(b.cachedObjects(d)) > 1 {
		return "", nil
	}
	for i, arg := range read.Args {
		if option, ok := arg.(*ast.SelectorExpr); ok && i > 0 && model.IsNoDeepCopy(d.TypeOf(arg)) && d.StaysImported(option) {
			draft := d.NewDraft()
			draft.ReplaceRange(read.Args[i-1].End(), arg.End(), "")
			return fmt.Sprintf("read a copy: remove %s from line %d", d.Text(arg), d.Line(arg)), draft.Edits()
		}
	}
	return "", nil
}

func (b bug) copyOnEntry(d *fix.Decl, entryOf func(*heap.Loc) (entry, bool)) (string, []analysis.TextEdit) {
	var copies []rebinding
	for _, at := range b.cachedObjects(d) {
		in, ok := entryOf(at)
		if !ok {
			return "", nil
		}
		needed := in.rebindings(d.Stmt(b.statement))
		if len(needed) == 0 {
			return "", nil
		}
		copies = append(copies, needed...)
	}
	draft, remedy := d.NewDraft(), ""
	for i, c := range copies {
		if !slices.ContainsFunc(copies[:i], func(earlier rebinding) bool { return earlier.covers(c) }) {
			remedy = c.write(draft)
		}
	}
	return remedy, draft.Edits()
}

// cachedObjects returns where each cached object that the statement may change
// begins: one step from its root, since an update event holds two.
func (b bug) cachedObjects(d *fix.Decl) []*heap.Loc {
	var objects []*heap.Loc
	stmt := d.Stmt(b.statement)
	for _, e := range b.flow.Events {
		if at := e.CacheTarget(); at != nil && !slices.Contains(objects, at.Prefix(1)) && d.Stmt(e.Chain) == stmt {
			objects = append(objects, at.Prefix(1))
		}
	}
	slices.SortStableFunc(objects, func(x, y *heap.Loc) int { return x.Root.Origin.Compare(y.Root.Origin.Position) })
	return objects
}

// writesTo returns the statements of the declaration that change a cached object.
func (b bug) writesTo(pass *analysis.Pass, d *fix.Decl, root *heap.Root) []ast.Stmt {
	var writes []ast.Stmt
	for _, e := range b.flow.Events {
		if at := e.CacheTarget(); at != nil && at.Root == root {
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
