package engine

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// summariseCopier returns the summary of a DeepCopy method: it copies, and is as
// deep as its body. It returns nil for any other function, and for a method that
// is better described by its events, such as one that returns its receiver.
func (f *frame) summariseCopier(results []*heap.Value) *summary.Summary {
	if !f.inCopier {
		return nil
	}
	receiver := f.fn.Params[0]
	walk := copyWalk{state: f.state, original: ownerOf(f.values[receiver]), pkg: f.pass.Pkg}
	switch {
	case len(results) > 0:
		walk.visit(results[0], receiver.Type(), nil)
	case ssax.Is[*types.Pointer](receiver.Type()):
		walk.visit(f.values[f.fn.Params[1]], receiver.Type(), nil)
	default:
		if walk.visit(f.state.Deref(f.values[f.fn.Params[1]]), receiver.Type(), nil); walk.shares != nil {
			return nil
		}
	}
	if slices.ContainsFunc(walk.shares, func(path access.Path) bool { return len(path) == 0 || path[0] != access.Deref }) {
		return nil
	}
	return &summary.Summary{Copier: true, Shares: walk.shares, Omits: f.mayOmit()}
}

// A copyWalk goes through a copy by its type, and finds the references into the original.
type copyWalk struct {
	state    heap.State
	original *heap.Root
	pkg      *types.Package
	shares   []access.Path
}

func (w *copyWalk) visit(v *heap.Value, t types.Type, path access.Path) {
	if v == nil || len(path) > bound.PathSteps {
		return
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			// What another package keeps to itself, such as the zone of a time, is not the user's to write.
			if step := access.Step(field.Name()); (field.Exported() || field.Pkg() == w.pkg) && tracked(field.Type()) {
				w.visit(v.Field(step), field.Type(), path.Then(step))
			}
		}
	case *types.Array:
		w.visit(v.Field(access.Elem), t.Elem(), path.Then(access.Elem))
	case *types.Pointer:
		w.follow(v, t.Elem(), path)
	case *types.Slice:
		w.follow(v, t.Elem(), path, access.Elem)
	case *types.Map:
		w.follow(v, t.Elem(), path, access.Elem)
	case *types.Interface:
		w.follow(v, types.Typ[types.Invalid], path)
	}
}

func (w *copyWalk) follow(reference *heap.Value, target types.Type, path access.Path, steps ...access.Step) {
	if slices.ContainsFunc(reference.Terms, func(term heap.Term) bool { return term.Loc.Root == w.original }) {
		w.shares = append(w.shares, path)
		return
	}
	isStored := func(storage *heap.Loc) bool { _, ok := w.state.Listed(storage); return ok }
	if slices.ContainsFunc(reference.Targets(), func(l *heap.Loc) bool { return l.Storage() != nil && isStored(l.Storage()) }) {
		w.visit(w.state.Deref(reference, steps...), target, path.Then(access.Deref).Then(steps...))
	}
}

// share puts the original's own references in a copy, where its maker leaves them.
func (f *frame) share(copied, original *heap.Value, paths []access.Path) {
	for _, path := range paths {
		shared := referent{value: original}.follow(f.state, path...).load(f.state)
		for _, target := range (referent{value: copied}).follow(f.state, path...).addr.Targets() {
			f.state = f.state.Store(target, shared)
		}
	}
}
