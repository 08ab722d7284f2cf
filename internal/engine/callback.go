package engine

import (
	"go/types"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// callValue interprets a call of a function value.
func (f *frame) callValue(fn *heap.Value, c call) []*heap.Value {
	if f.nesting >= bound.NestedCallbacks {
		f.escapeAtBound(c, bound.OnNestedCallbacks)
		return nil
	}
	f.nesting++
	defer func() { f.nesting-- }()

	var closures []*heap.Root
	for _, term := range fn.Alternatives() {
		if f.closures[term.Loc.Root].isKnown() && term.Loc == term.Loc.Root.Cell {
			closures = append(closures, term.Loc.Root)
		}
	}
	if len(closures) > 0 {
		return f.either(len(closures), func(i int) []*heap.Value { return f.callClosure(closures[i], c) })
	}
	if c.common != nil {
		var targets []callee
		for _, stored := range f.index.Funcs(c.common.Value) {
			targets = append(targets, f.calleeOf(stored))
		}
		if len(targets) > bound.Implementations {
			return f.applyMany(targets, nil, c)
		}
		if len(targets) > 0 {
			return f.applyAny(targets, c)
		}
	}
	switch {
	case isSupplied(fn, bound.SuppliedSteps): // a parameter, a captured variable, or a field or an element of one
		return f.invokeSupplied(fn, "", c)
	case len(c.args) == 1 && ownerOf(fn) != nil && ownerOf(fn).Kind == heap.Alloc:
		// The model makes an iterator a list of what it yields.
		f.perhaps(func() { f.callValue(c.args[0], callback([]*heap.Value{f.elements(fn)}, cond.None)) })
		return nil
	}
	return f.callUnknown(nil, c)
}

// isSupplied reports whether v comes from the caller, at most depth steps into a parameter.
func isSupplied(v *heap.Value, depth int) bool {
	return len(v.Alternatives()) == 1 && v.Terms[0].Loc.Root.Kind == heap.Param && v.Terms[0].Loc.Depth() <= depth
}

// invokeSupplied leaves a call to the caller, who knows the function or the
// receiver's type.
func (f *frame) invokeSupplied(fn *heap.Value, method string, c call) []*heap.Value {
	returned := f.rootFor(rootKey{instr: f.instr, kind: heap.Returned, index: f.nesting}, nil)
	f.emitFallible(&timeline.Event{
		Detail: timeline.Detail{Kind: timeline.Invoke, Method: method},
		At:     returned.Cell,
		Args:   append([]*heap.Value{fn}, c.args...),
		Chain:  f.chainOf(c, nil),
	}, c.failed)
	for _, arg := range c.args {
		f.write(arg, timeline.Detail{Manner: timeline.Supplied})
		if (c.common != nil || c.bringsCache) && !f.handling && arg.Mentions(isFunc) {
			f.inHandler(func() { f.callValue(arg, callback(nil, cond.None)) })
		}
	}
	results := make([]*heap.Value, c.results())
	for i := range results {
		results[i] = returned.Value().Field(ordinal(i))
	}
	return results
}

// register interprets handing fn, of type t, to an informer.
func (f *frame) register(fn *heap.Value, t types.Type) {
	signature, ok := ssax.Core(t).(*types.Signature)
	if !ok {
		return
	}
	args := make([]*heap.Value, signature.Params().Len())
	for i := range args {
		if tracked(signature.Params().At(i).Type()) {
			args[i] = f.root(heap.Cached, i).Value()
		}
	}
	f.cacheReads[f.instr] = true
	f.inHandler(func() { f.callValue(fn, callback(args, cond.None)) })
}

// inHandler interprets code that runs on an informer's goroutine. Only its
// writes to the cache concern the function that registers it.
func (f *frame) inHandler(interpret func()) {
	state, handling := f.state, f.handling
	f.handling = true
	f.perhaps(interpret)
	f.state, f.handling = state, handling
}
