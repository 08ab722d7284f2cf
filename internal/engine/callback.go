package engine

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model/access"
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
	switch {
	case isList(fn) && len(c.args) <= 1:
		return f.iterate(f.elements(fn), c)
	case isGiven(fn):
		return f.invokeSupplied(fn, "", c)
	}
	answer := f.wiredFuncs(c)
	if f.isForCaller(fn, answer, c) {
		return f.invokeSupplied(fn, "", c)
	}
	return f.applyWired(answer, "", c, func() []*heap.Value {
		c.isSettled = true
		switch {
		case isSupplied(fn, bound.SuppliedSteps) || f.isCaptured(fn) && isSupplied(fn, bound.SuppliedSteps+1):
			return f.invokeSupplied(fn, "", c)
		case ssax.LoopBody(c.operand(0)) != nil:
			return f.iterate(f.root(heap.Unknown, 0).Value(), c)
		}
		return f.callUnknown(nil, c)
	})
}

// isForCaller reports whether a caller knows better than the wiring which
// function a field holds: one that it has chosen, or a closure over its objects.
func (f *frame) isForCaller(fn *heap.Value, answer wiring.Answer, c call) bool {
	if !isSupplied(fn, bound.HolderDepth) || fn.Terms[0].Loc.Through(access.Elem) ||
		slices.ContainsFunc(c.args, func(arg *heap.Value) bool { return arg.Mentions((*heap.Root).LeadsToCache) }) {
		return false
	}
	isChosen := len(answer.Items) > 1 && f.wires.IsChosen(f.originsOf(c)) && (f.fn.Parent() != nil || f.wires.IsCalled(f.fn))
	return isChosen || slices.ContainsFunc(answer.Items, func(item wiring.Item) bool { return item.Captures })
}

// isCaptured reports whether v comes from a captured variable, which is one step further away, as it is passed by its address.
func (f *frame) isCaptured(v *heap.Value) bool {
	root := ownerOf(v)
	return root != nil && root.Kind == heap.Param && root.Index >= len(f.fn.Params)
}

// isGiven reports whether v is a parameter, a captured variable or an element of one.
func isGiven(v *heap.Value) bool {
	return isSupplied(v, bound.SuppliedSteps) && !slices.ContainsFunc(v.Terms[0].Loc.Path(), access.Step.IsName)
}

// isSupplied reports whether v comes from the caller, at most depth steps into a parameter.
func isSupplied(v *heap.Value, depth int) bool {
	return len(v.Alternatives()) == 1 && v.Terms[0].Loc.Root.Kind == heap.Param && v.Terms[0].Loc.Depth() <= depth
}

// invokeSupplied leaves a call to the caller, who knows the function or the
// receiver's type.
func (f *frame) invokeSupplied(fn *heap.Value, method string, c call) []*heap.Value {
	returned := f.rootFor(rootKey{instr: f.instr, kind: heap.Returned, index: f.nesting}, nil)
	detail := timeline.Detail{Kind: timeline.Invoke, Method: method, Wirable: !c.isSettled && f.concernsObjects(c)}
	if origins := f.originsOf(c); detail.Wirable && fn != nil && !isGiven(fn) && len(origins) == 1 {
		detail.Holder = origins[0]
	}
	f.emitFallible(&timeline.Event{
		Detail: detail,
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
	f.perhaps(func() {
		interpret()
		f.noteKeptByHandler(state)
	})
	f.state, f.handling = state, handling
}
