package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// isList reports whether a function value is one of the model's iterators: a list of what it yields.
func isList(fn *heap.Value) bool { return ownerOf(fn) != nil && ownerOf(fn).Kind == heap.Alloc }

// iterate interprets the call of an iterator, or of the function that pulls from one.
func (f *frame) iterate(elements *heap.Value, c call) []*heap.Value {
	pair := []*heap.Value{elements, elements} // of a key and a value, only one is an object
	if len(c.args) == 0 {
		return pair
	}
	round := func() { f.callValue(c.args[0], callback(pair, cond.None)) }
	if body := ssax.LoopBody(c.operand(0)); body == nil || ssax.LeavesEarly(body) {
		f.perhaps(round) // what follows depends on a flag that the body sets
		return nil
	}
	// What the body does to one element, it has done to all of them in the end.
	after := f.state
	f.either(2, func(i int) []*heap.Value {
		if i == 0 {
			f.inEachRound = true
			round()
			after, f.inEachRound = f.state, false
		}
		return nil
	})
	f.state = after
	return nil
}

// runsEachInTurn reports whether a call runs every function of a list, in order, until one fails.
func (f *frame) runsEachInTurn(c call) bool {
	if c.common == nil || ssax.RangedOver(c.common.Value) == nil {
		return false
	}
	results, header := c.common.Signature().Results(), f.layout.Loop(f.block)
	_, isCall := f.instr.(*ssa.Call)
	return isCall && header != nil && f.inEveryRound(header) && (results.Len() == 0 || results.Len() == 1 && ssax.IsError(results.At(0).Type()))
}

// inTurn interprets all the rounds of such a call at once. The loop then goes on as after the last.
func (f *frame) inTurn(n int, c call, step func(int, call) []*heap.Value) []*heap.Value {
	earlier := c
	earlier.failed = cond.Never
	for i := range n - 1 {
		step(i, earlier)
	}
	return step(n-1, c)
}

// listedFuncs returns the functions of the list literal whose elements a call takes, or nil.
func (f *frame) listedFuncs(c call) []*heap.Value {
	if c.common == nil {
		return nil
	}
	var funcs []*heap.Value
	for _, listed := range ssax.Listed(ssax.RangedOver(c.common.Value)) {
		funcs = append(funcs, f.value(listed))
	}
	if slices.ContainsFunc(funcs, func(fn *heap.Value) bool { return !fn.Mentions(isFunc) }) {
		return nil
	}
	return funcs
}

// callListed interprets the call of each function in a list literal, however long that is.
func (f *frame) callListed(funcs []*heap.Value, c call) []*heap.Value {
	if f.runsEachInTurn(c) {
		return f.inTurn(len(funcs), c, func(i int, c call) []*heap.Value { return f.callValue(funcs[i], c) })
	}
	return f.either(len(funcs), func(i int) []*heap.Value { return f.callValue(funcs[i], c) })
}

// A listedStep is an element of a list literal, with its method that a loop calls.
type listedStep struct {
	receiver *heap.Value
	methods  []callee
}

// listedSteps returns the elements whose method a call runs in turn, or nil if one is not known.
func (f *frame) listedSteps(c call) (steps []listedStep) {
	if !f.runsEachInTurn(c) {
		return nil
	}
	for _, listed := range ssax.Listed(ssax.RangedOver(c.common.Value)) {
		step, receivers := listedStep{receiver: f.value(listed)}, []types.Type{ssax.Unboxed(listed).Type()}
		if types.IsInterface(receivers[0]) {
			receivers = typesOf(step.receiver)
		}
		if step.methods = f.methodsOf(receivers, c.common.Method.Pkg(), c.common.Method.Name()); step.methods == nil {
			return nil
		}
		steps = append(steps, step)
	}
	return steps
}

func (f *frame) callSteps(steps []listedStep, c call) []*heap.Value {
	return f.inTurn(len(steps), c, func(i int, c call) []*heap.Value {
		c.args = slices.Concat([]*heap.Value{steps[i].receiver}, c.args[1:])
		return f.applyAny(steps[i].methods, c)
	})
}
