package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// interpret runs the blocks in order, and each loop until nothing changes.
func (f *frame) interpret() {
	for rank := 0; rank < len(f.layout.Blocks); rank++ {
		block := f.layout.Blocks[rank]
		f.enter(block)
		for _, instr := range block.Instrs {
			f.record(instr, func() { f.execute(instr) })
		}
		f.spend(len(block.Instrs))
		f.after[block] = f.state
		for _, header := range block.Succs {
			if f.goesRound(block, header) {
				rank = min(rank, f.layout.Rank(header)-1)
			}
		}
	}
}

// enter merges what flows into block. At the header of a loop it reports
// whether that is more than before.
func (f *frame) enter(block *ssa.BasicBlock) bool {
	isHeader := slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool { return f.layout.GoesBack(pred, block) })
	grew := f.mergeValues(block, isHeader)
	f.block, f.state = block, f.mergeStates(block, isHeader)
	if !isHeader {
		return false
	}
	l := f.loops[block]
	if l == nil {
		l = &loop{state: f.state, copiedElements: map[*heap.Loc]*heap.Value{}}
		f.loops[block] = l
	}
	joined, changed := l.state.Merge(f.state, func(old, arriving *heap.Value) *heap.Value { return f.nextRound(block, old, arriving) })
	l.state, f.state = joined, joined
	return grew || changed
}

func (f *frame) mergeStates(block *ssa.BasicBlock, isHeader bool) heap.State {
	var merged confluence
	for _, pred := range block.Preds {
		state, ok := f.after[pred]
		if !ok || f.skipsACopyMadeBefore(pred, block) {
			continue
		}
		if f.loops[pred] != nil && !f.layout.InLoop(pred, block) {
			state = f.afterLoop(pred, state)
		}
		if isHeader || len(block.Preds) == 1 {
			merged.add(state, nil, nil)
		} else {
			merged.add(state, f.arrival(pred, block)(nil), f.nilOn(pred, block))
		}
	}
	return merged.state
}

// A confluence joins the states of several ways.
type confluence struct {
	ways  int
	state heap.State
	guard cond.Set  // holds on all of them
	isNil *heap.Loc // held nil at first, on the only one so far
}

func (c *confluence) add(state heap.State, guard cond.Set, isNil *heap.Loc) {
	if c.ways++; c.ways == 1 {
		c.state, c.guard, c.isNil = state, guard, isNil
		return
	}
	c.state, _ = c.state.Merge(state, func(a, b *heap.Value) *heap.Value {
		return heap.Join(a.WithNil(c.isNil, b).Guarded(c.guard), b.WithNil(isNil, a).Guarded(guard))
	})
	c.guard, c.isNil = c.guard.Or(guard), nil
}

// mergeValues evaluates the phis of block, all at once.
func (f *frame) mergeValues(block *ssa.BasicBlock, isHeader bool) (grew bool) {
	phis := ssax.Phis(block)
	merged := make([]*heap.Value, len(phis))
	join := heap.Join
	if isHeader {
		join = func(old, arriving *heap.Value) *heap.Value { return f.nextRound(block, old, arriving) }
	}
	for i, phi := range phis {
		if isHeader {
			merged[i] = f.values[phi]
		}
		for edge, pred := range block.Preds {
			if _, ok := f.after[pred]; ok && tracked(phi.Type()) {
				f.block = pred
				merged[i] = join(merged[i], f.value(phi.Edges[edge]).Reguard(f.arrival(pred, block)))
			}
		}
	}
	for i, phi := range phis {
		grew = grew || !heap.Equal(merged[i], f.values[phi])
		f.define(phi, merged[i])
	}
	return grew
}

// arrival returns how the guard of a value changes on its way from pred into
// block. It gains what sets this way apart: the branches taken, and the flags
// that the phis of block are given.
func (f *frame) arrival(pred, block *ssa.BasicBlock) func(cond.Set) cond.Set {
	taken := f.conds.Known(pred).And(f.conds.Edge(pred, block)...)
	common := f.conds.Known(block)
	flags := f.assignments(pred, block)
	isHeader := f.layout.InLoop(block, block)
	return func(guard cond.Set) cond.Set {
		all := guard.And(taken...)
		if all.Impossible() {
			return all
		}
		guard = all.Keep(func(l cond.Literal) bool {
			return (guard.Has(l) || f.conds.Recurs(l)) && !common.Has(l) && (!isHeader || !f.conds.RenewedIn(block, l))
		})
		for _, flag := range flags {
			if all.Has(flag.From) || all.Has(flag.From.Not()) {
				guard = guard.And(flag.To.When(all.Has(flag.From)))
			}
		}
		return guard.Recent()
	}
}
