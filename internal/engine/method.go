package engine

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model"
)

// callMethod interprets a call through an interface, by the best that is known
// about its receiver.
func (f *frame) callMethod(c call) []*heap.Value {
	method := c.common.Method
	declared := f.declared(method)
	if effects, ok := model.OnUnstructured(method); ok && isUnstructured(c.args[0]) {
		return f.applyEffects(effects, c, 1)
	}
	if declared.listed || declared.returns != directive.Unstated {
		return f.apply(declared, c)
	}
	for _, receivers := range [][]types.Type{typesOf(c.args[0]), f.index.TypesOf(c.common.Value)} {
		if targets := f.methodsOf(receivers, method.Pkg(), method.Name()); targets != nil && !f.isClient(declared) {
			return f.applyAny(targets, c)
		}
	}
	implementations := f.implementations(invocation{c.common.Value.Type(), method})
	areFew := len(implementations) > 0 && len(implementations) <= bound.Implementations
	if isOwn := method.Pkg() == f.pass.Pkg && areFew; declared.effects != nil && (!isOwn || f.isClient(declared)) {
		return f.apply(declared, c)
	}
	if effects, ok := model.MetadataMethod(method); ok {
		return f.applyEffects(effects, c, 1)
	}
	if areFew {
		return f.applyAny(implementations, c)
	}
	if f.isLibrary(method) {
		return f.callUnknown(method, c)
	}
	if effects, ok := model.Accessor(method); ok {
		return f.applyEffects(effects, c, 1)
	}
	if len(implementations) > 0 && (!isSupplied(c.args[0], 0) || model.MentionsObject(method.Signature())) {
		return f.applyMany(implementations, method, c)
	}
	if isSupplied(c.args[0], 0) {
		return f.invokeSupplied(nil, method.Name(), c)
	}
	return f.callUnknown(method, c)
}

// applyMany interprets a call with too many targets to follow in order. It counts
// as unknown. If it can concern API objects, each target may also have run.
func (f *frame) applyMany(targets []callee, object *types.Func, c call) []*heap.Value {
	results := f.callUnknown(object, c)
	f.escapeAtBound(c, bound.OnImplementations)
	if !model.MentionsObject(c.common.Signature()) && !slices.ContainsFunc(c.args, func(arg *heap.Value) bool { return arg.Mentions((*heap.Root).LeadsToCache) }) {
		return results
	}
	f.perhaps(func() {
		for i, result := range f.applyAny(targets, c) {
			if i < len(results) {
				results[i] = heap.Join(results[i], result)
			}
		}
	})
	return results
}

// isClient reports whether the model takes the method for a request. The source
// of a generated client says less than that.
func (f *frame) isClient(method callee) bool {
	return slices.ContainsFunc(method.effects, func(effect model.Effect) bool { _, ok := effect.(model.Requests); return ok })
}
