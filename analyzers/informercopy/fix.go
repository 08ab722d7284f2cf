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
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// fix copies the object where it enters the function. Every later use then sees
// one object, as it did before, and only the cache is spared. The syntax proposes
// a variable and a line; whether that is safe is for the judge.
func (b bug) fix(inquiry *rule.Inquiry) fix.Proposal {
	pass := inquiry.Pass
	if d := fix.DeclAt(pass, b.statement.Position); d != nil {
		j := judge{b, pass, query.NewCallGraph(inquiry.Package), b.cachedObjects(d)}
		if p := b.dropOption(d); p.Edits != nil {
			return p
		}
		if p := j.copyTwinFields(d); p.Edits != nil {
			return p
		}
		ownEntry := func(object *heap.Loc) (entry, bool) { return j.entryOf(d, object) }
		if p := j.copyOnEntry(d, byType, ownEntry); p.Edits != nil {
			return p
		}
		if helper, params := b.forwardedTo(pass, d); len(params) > 0 {
			helpersEntry := func(object *heap.Loc) (entry, bool) { return j.entryBy(helper, params, object) }
			if p := j.copyOnEntry(helper, byType, helpersEntry); p.Edits != nil {
				return p
			}
		}
		if p := j.copyOnEntry(d, []style{tested}, ownEntry); p.Edits != nil {
			return p
		}
	}
	return fix.Proposal{Remedy: fmt.Sprintf("take a deep copy of %s where it comes from the cache (%s), and use the copy in its place from there on",
		b.name(pass), fix.Where(b.at.Root.Origin.Position, b.statement.Position))}
}

// dropOption lets a controller-runtime read make its own copy. Any other read by
// a client may go to the same cache, so this is never known to be safe.
func (b bug) dropOption(d *fix.Decl) fix.Proposal {
	read := d.Call(b.at.Root.Origin)
	if read == nil || !d.IsDirect(b.at.Root.Origin) || len(b.cachedObjects(d)) > 1 {
		return fix.Proposal{}
	}
	for i, arg := range read.Args {
		if option, ok := arg.(*ast.SelectorExpr); ok && i > 0 && model.IsNoDeepCopy(d.TypeOf(arg)) && d.StaysImported(option) {
			draft := d.NewDraft()
			draft.ReplaceRange(read.Args[i-1].End(), arg.End(), "")
			return draft.Propose(fmt.Sprintf("read a copy: remove %s from line %d", d.Text(arg), d.Line(arg)),
				"that no later read by a client expects the change")
		}
	}
	return fix.Proposal{}
}

func (j judge) copyOnEntry(d *fix.Decl, styles []style, entryOf func(*heap.Loc) (entry, bool)) fix.Proposal {
	var copies []rebinding
	var worst verdict
	for _, at := range j.objects {
		in, ok := entryOf(at)
		if !ok {
			return fix.Proposal{}
		}
		if p := j.clonePart(in); p.IsSafe() {
			return p
		}
		needed, v := j.best(in, in.rebindings(styles, d.Stmt(j.statement)))
		if v.risk == harmful {
			return fix.Proposal{}
		}
		if copies = append(copies, needed...); v.risk > worst.risk {
			worst = v
		}
	}
	draft, remedy := d.NewDraft(), ""
	for i, c := range copies {
		if !slices.ContainsFunc(copies[:i], func(earlier rebinding) bool { return earlier.covers(c) }) {
			remedy = c.write(draft)
		}
		worst.doubts.If(c.place != copies[0].place, "that the objects which the statement changes are different ones")
	}
	return draft.Propose(remedy, worst.doubts.String())
}

// best returns the first of the alternatives with the least risk.
func (j judge) best(in entry, alternatives [][]rebinding) ([]rebinding, verdict) {
	var chosen []rebinding
	least := verdict{risk: harmful}
	for _, copies := range alternatives {
		var worst verdict
		for _, c := range copies {
			if v := j.weigh(j.cutOf(in, c)); v.risk > worst.risk {
				worst = v
			}
		}
		if worst.risk < least.risk {
			chosen, least = copies, worst
		}
		if least.risk < partial {
			break
		}
	}
	return chosen, least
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
