package engine

import (
	"cmp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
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
	origins         []wiring.Node    // of the function or receiver, in a call that a callee has left open
	isSettled       bool             // the wiring has been asked, and knows no more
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
	if funcs := f.listedFuncs(c); funcs != nil {
		return f.callListed(funcs, c)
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
	if call, ok := f.instr.(*ssa.Call); ok && target.summary != nil && target.returns == directive.Unstated {
		failure, signal := outcomeResults(c.common.Signature())
		for _, l := range target.summary.Outcome {
			if result := map[cond.Literal]int{cond.Failed: failure, cond.Signals: signal}[l.Positive()]; result >= 0 {
				f.conds.Settle(ssax.Result(call, result), l == l.Positive())
			}
		}
		if slices.ContainsFunc(target.summary.FailsWith, func(i int) bool { return i < len(c.operands) && ssax.IsFailure(c.operands[i], call.Block()) }) {
			f.conds.Settle(ssax.Result(call, failure), true)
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
func (f *frame) apply(target callee, c call) (results []*heap.Value) {
	if step := target.wiring; step != nil {
		target.wiring = nil
		f.through([]trace.Step{*step}, func() { results = f.apply(target, c) })
		return results
	}
	if target.fn != nil {
		target.summary = f.summaryOf(target.fn)
	}
	f.use(target)
	switch {
	case target.effects != nil && !target.isReplayed() && !f.isExempt(target.object, c):
		results = f.applyModel(target, c)
	case target.isReplayed():
		results = f.replay(target.summary, c)
	default:
		f.noteWanted(target.object, c)
		results = f.callUnknown(target.object, c)
	}
	if f.makesPrivateStore(target.object) {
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

func (f *frame) applyAny(targets []callee, c call) []*heap.Value {
	return f.either(len(targets), func(i int) []*heap.Value { return f.apply(targets[i], c) })
}

// results returns the number of results, or enough of them for a callback.
func (c call) results() int {
	if c.common == nil {
		return 2
	}
	return c.common.Signature().Results().Len()
}

// chainOf returns the trace of something that happens at inner, within the callee.
func (f *frame) chainOf(c call, inner *trace.Chain) *trace.Chain {
	hop := f.here()
	if hop == nil || !c.callback || inner == nil {
		return hop.Then(c.via.Then(inner))
	}
	return &trace.Chain{Hop: hop.Hop, Callback: true, Next: inner}
}
