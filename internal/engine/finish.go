package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
)

// finish joins the ways to return, runs the deferred calls, and returns the
// results. It leaves the state that a caller sees after a call without an error.
func (f *frame) finish() []*heap.Value {
	results := make([]*heap.Value, f.fn.Signature.Results().Len())
	var succeeding, failing []*ssa.BasicBlock
	for _, ret := range f.returns() {
		f.block = ret.Block()
		outcome := f.outcomeOf(ret)
		for i, result := range ret.Results {
			if tracked(result.Type()) {
				results[i] = heap.Join(results[i], f.value(result).Reguard(outcome))
			}
		}
		if outcome(nil).Has(cond.Failed) {
			failing = append(failing, f.block)
		} else if !f.returnsAfterACopy(f.block) {
			succeeding = append(succeeding, f.block)
		}
	}
	if len(succeeding) == 0 {
		succeeding = failing
	}
	var joined confluence
	for _, block := range succeeding {
		var isNil *heap.Loc
		if len(block.Preds) == 1 {
			isNil = f.nilOn(block.Preds[0], block)
		}
		joined.add(f.after[block], nil, isNil)
		f.state = joined.state
	}
	for _, deferred := range slices.Backward(f.defers()) {
		f.block = deferred.Block()
		f.record(deferred, func() { f.callSite(deferred) })
	}
	return results
}

// outcome returns what holds of the results on every way to return.
func (f *frame) outcome() (always cond.Set) {
	if len(f.defers()) > 0 {
		return nil // they may set a named result
	}
	for i, ret := range f.returns() {
		known := f.outcomeOf(ret)(nil).Keep(func(l cond.Literal) bool { return l.Positive() == cond.Failed || l.Positive() == cond.Signals })
		if i == 0 {
			always = known
		}
		always = always.Or(known)
	}
	return always
}

// outcomeOf returns how a guard reads to the caller, for a value that ret returns.
func (f *frame) outcomeOf(ret *ssa.Return) func(cond.Set) cond.Set {
	known := f.conds.Known(ret.Block())
	return func(guard cond.Set) cond.Set {
		guard = guard.And(known...)
		for _, flag := range f.reported(ret) {
			if guard.Has(flag.From) || guard.Has(flag.From.Not()) {
				guard = guard.And(flag.To.When(guard.Has(flag.From)))
			}
		}
		return guard.Keep(cond.Literal.Portable)
	}
}

func (f *frame) returns() []*ssa.Return {
	var returns []*ssa.Return
	for _, block := range f.layout.Blocks {
		if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok {
			returns = append(returns, ret)
		}
	}
	return returns
}

func (f *frame) defers() []*ssa.Defer {
	var defers []*ssa.Defer
	for _, block := range f.layout.Blocks {
		for _, instr := range block.Instrs {
			if deferred, ok := instr.(*ssa.Defer); ok {
				defers = append(defers, deferred)
			}
		}
	}
	return defers
}
