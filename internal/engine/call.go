package engine

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A call is one application of a callee.
type call struct {
	args []*heap.Value // the receiver first, the captured variables last
	// The rest is known only for a call that stands in the function itself.
	common   *ssa.CallCommon
	operands []ssa.Value

	failed, signals cond.Literal     // the caller's names for the outcome
	callback        bool             // the callee was handed to what the instruction calls
	closure         *ssa.MakeClosure // that the function itself has made the callee by
	bringsCache     bool             // a cached object comes with the call that leads to this one
	via             *trace.Chain     // the way from there to where it is called
}

func (c call) arg(i int) *heap.Value {
	if i < 0 || i >= len(c.args) {
		return nil
	}
	return c.args[i]
}

// variable is operand, except that it gives the address of a captured variable.
func (c call) variable(i int) ssa.Value {
	if c.closure != nil {
		if captured := i - len(c.closure.Fn.(*ssa.Function).Params); captured >= 0 {
			return c.closure.Bindings[captured]
		}
	}
	if i < 0 || i >= len(c.operands) {
		return nil
	}
	return c.operands[i]
}

// operand returns an argument as it is in the source, or nil. For a captured variable
// that is its value, if it is assigned just once.
func (c call) operand(i int) ssa.Value {
	if c.closure != nil && i >= len(c.closure.Fn.(*ssa.Function).Params) {
		return ssax.OnlyValue(c.variable(i))
	}
	return c.variable(i)
}

func callback(args []*heap.Value, failed cond.Literal) call {
	return call{args: args, failed: failed, signals: cond.None, callback: true}
}

// callSite interprets a call instruction and returns its results.
func (f *frame) callSite(instr ssa.CallInstruction) []*heap.Value {
	common := instr.Common()
	c := call{common: common, operands: ssax.Operands(common), failed: cond.None, signals: cond.None}
	for _, operand := range c.operands {
		c.args = append(c.args, f.value(operand))
	}
	if value := instr.Value(); value != nil {
		failure, signal := outcomeResults(common.Signature())
		c.failed, c.signals = f.truthOf(value, failure), f.truthOf(value, signal)
	}
	if common.IsInvoke() {
		return f.callMethod(c)
	}
	switch target := common.Value.(type) {
	case *ssa.Builtin:
		return []*heap.Value{f.callBuiltin(target, c)}
	case *ssa.Function:
		c.callback = target.Parent() == f.fn
		return f.callFunction(target, c)
	}
	if global, ok := ssax.Loaded(common.Value).(*ssa.Global); ok && global.Object() != nil {
		if effects, ok := model.Listed(global.Object()); ok {
			return f.applyEffects(effects, c, 0)
		}
	}
	return f.callValue(f.value(common.Value), c)
}

// callFunction applies the only callee of a call, and notes the results that are always true or never.
func (f *frame) callFunction(fn *ssa.Function, c call) []*heap.Value {
	target := f.calleeOf(fn)
	results := f.apply(target, c)
	if target.fn != nil {
		target.summary = f.summaryOf(target.fn)
	}
	if call, ok := f.instr.(*ssa.Call); ok && target.summary != nil {
		failure, signal := outcomeResults(c.common.Signature())
		for _, l := range target.summary.Outcome {
			if result := map[cond.Literal]int{cond.Failed: failure, cond.Signals: signal}[l.Positive()]; result >= 0 {
				f.conds.Settle(ssax.Result(call, result), l == l.Positive())
			}
		}
	}
	return results
}

func (f *frame) truthOf(call *ssa.Call, result int) cond.Literal {
	if result >= 0 {
		if v := ssax.Result(call, result); v != nil {
			return f.conds.Of(v)
		}
	}
	return cond.None
}

// apply runs one callee, with what its directive says laid over the results.
func (f *frame) apply(target callee, c call) []*heap.Value {
	if target.fn != nil {
		target.summary = f.summaryOf(target.fn)
	}
	var results []*heap.Value
	switch hasBody := target.summary != nil && !target.summary.Copier && (!target.listed || target.summary.Params > 0); {
	case target.effects != nil && !hasBody && !f.isExempt(target.object, c):
		results = f.applyModel(target, c)
	case hasBody:
		results = f.replay(target.summary, c)
	default:
		results = f.callUnknown(target.object, c)
	}
	if target.object != nil && model.MakesStore(target.object) && !dispatch.FeedsAStore(f.fn) {
		results = []*heap.Value{f.option(model.PrivateStore)}
	}
	if target.returns != directive.Unstated && c.common != nil {
		results = f.obey(target.returns, c, results)
	}
	return results
}

func (f *frame) applyModel(target callee, c call) []*heap.Value {
	receivers := 0
	if target.object.Signature().Recv() != nil {
		receivers = 1
	}
	results := f.applyEffects(target.effects, c, receivers)
	if target.summary != nil {
		f.share(cmp.Or(c.arg(1), results[0]), c.arg(0), target.summary.Shares)
	}
	return results
}

// isExempt reports whether the model's row does not hold for this receiver.
func (f *frame) isExempt(method *types.Func, c call) bool {
	receiver := c.operand(0)
	if receiver == nil {
		return false
	}
	if maker, ok := ssax.CallOf(receiver); ok && ssax.Callee(maker.Common()) != nil && model.SelectsSubResource(ssax.Callee(maker.Common())) {
		name, _ := ssax.Text(maker.Call.Args[len(maker.Call.Args)-1])
		return name != "status"
	}
	isMadeByCallee := timeline.HasOption(c.arg(0), model.PrivateStore) && len(c.arg(0).Terms) == 1 && !dispatch.FeedsAStore(f.fn)
	return model.ReadsStore(method) && (isMadeByCallee || f.index.IsPrivateStore(receiver))
}

func (f *frame) applyAny(targets []callee, c call) []*heap.Value {
	return f.either(len(targets), func(i int) []*heap.Value { return f.apply(targets[i], c) })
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

// isClient reports whether the model takes the method for a request. The source
// of a generated client says less than that.
func (f *frame) isClient(method callee) bool {
	return slices.ContainsFunc(method.effects, func(effect model.Effect) bool { _, ok := effect.(model.Requests); return ok })
}

func isUnstructured(pointer *heap.Value) bool {
	return pointer != nil && len(pointer.Terms) > 0 &&
		!slices.ContainsFunc(pointer.Targets(), func(target *heap.Loc) bool { return target.Shape != heap.Unstructured })
}

// isSupplied reports whether v comes from the caller, at most depth steps into a parameter.
func isSupplied(v *heap.Value, depth int) bool {
	return len(v.Alternatives()) == 1 && v.Terms[0].Loc.Root.Kind == heap.Param && v.Terms[0].Loc.Depth() <= depth
}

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

// results returns the number of results, or enough of them for a callback.
func (c call) results() int {
	if c.common == nil {
		return 2
	}
	return c.common.Signature().Results().Len()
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

// chainOf returns the trace of something that happens at inner, within the callee.
func (f *frame) chainOf(c call, inner *trace.Chain) *trace.Chain {
	hop := f.here()
	if hop == nil || !c.callback || inner == nil {
		return hop.Then(c.via.Then(inner))
	}
	return &trace.Chain{Hop: hop.Hop, Callback: true, Next: inner}
}
