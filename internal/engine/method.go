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
	if declared.listed || declared.returns != directive.Unstated || f.isClient(declared) {
		return f.apply(declared, c)
	}
	if steps := f.listedSteps(c); steps != nil {
		return f.callSteps(steps, c)
	}
	if targets := f.methodsOf(typesOf(c.args[0]), method.Pkg(), method.Name()); targets != nil {
		return f.applyAny(targets, c)
	}
	inSight, firstPass := f.methodsInSight(declared, c)
	if firstPass == nil {
		return f.invokeSupplied(nil, method.Name(), c)
	}
	if answer, ok := f.wiredTypes(c, inSight); ok {
		return f.applyWired(answer, method.Name(), c, firstPass)
	}
	return firstPass()
}

// methodsInSight returns what the package and its imports show of a call: the methods
// that it follows, and how to interpret it. That is nil if the caller knows better.
func (f *frame) methodsInSight(declared callee, c call) ([]callee, func() []*heap.Value) {
	method := c.common.Method
	follow := func(targets []callee) ([]callee, func() []*heap.Value) {
		return targets, func() []*heap.Value { return f.applyAny(targets, c) }
	}
	assume := func(effects []model.Effect) ([]callee, func() []*heap.Value) {
		return nil, func() []*heap.Value { return f.applyEffects(effects, c, 1) }
	}
	if targets := f.methodsOf(f.index.TypesOf(c.common.Value), method.Pkg(), method.Name()); targets != nil {
		return follow(targets)
	}
	implementations := f.implementations(invocation{c.common.Value.Type(), method})
	areFew := len(implementations) > 0 && len(implementations) <= bound.Implementations
	if isOwn := method.Pkg() == f.pass.Pkg && areFew; declared.effects != nil && !isOwn {
		return follow([]callee{declared})
	}
	if effects, ok := model.MetadataMethod(method); ok {
		return assume(effects)
	}
	if areFew {
		return follow(implementations)
	}
	if effects, ok := model.Accessor(method); ok && !f.isLibrary(method) {
		return assume(effects)
	}
	if len(implementations) > 0 && (!isSupplied(c.args[0], 0) || model.MentionsObject(method.Signature())) {
		return nil, func() []*heap.Value { return f.applyMany(implementations, method, c) }
	}
	if isSupplied(c.args[0], 0) && !f.isLibrary(method) {
		return nil, nil
	}
	return nil, func() []*heap.Value { return f.callUnknown(method, c) }
}

// applyMany interprets a call with too many targets to follow in order. It counts
// as unknown. If it can concern API objects, each target may also have run.
func (f *frame) applyMany(targets []callee, object *types.Func, c call) []*heap.Value {
	results := f.callUnknown(object, c)
	f.escapeAtBound(c, bound.OnImplementations)
	if !f.concernsObjects(c) {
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
