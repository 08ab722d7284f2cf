package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
)

// A loop is what the rounds so far have shown about a loop.
type loop struct {
	state  heap.State // at its header
	rounds int        // since it was last entered
	total  int
	// copiedElements holds the lists of which every round replaces an element with
	// its own copy, as in items[i] = items[i].DeepCopy(). All elements are one
	// location, so the join at the header brings the originals back. Once the loop
	// has ended none of them is left, and the way out of it stores the copy again.
	copiedElements map[*heap.Loc]*heap.Value
}

// goesRound reports whether the loop at header needs another round, once block has
// been interpreted. It decides at the last way back, so that a loop with many arms
// runs each of them once in a round.
func (f *frame) goesRound(block, header *ssa.BasicBlock) bool {
	if !f.layout.GoesBack(block, header) ||
		slices.ContainsFunc(header.Preds, func(pred *ssa.BasicBlock) bool { return f.layout.Rank(pred) > f.layout.Rank(block) }) {
		return false
	}
	grew, l := f.enter(header), f.loops[header]
	if grew && l.rounds >= bound.LoopRounds && (!f.space.HasCached() || f.isHurried() || l.rounds >= bound.CachedLoopRounds) {
		f.widen(bound.OnLoopRounds)
		grew = false
	}
	if l.rounds, l.total = l.rounds+1, l.total+1; !grew {
		l.rounds = 0
	}
	return grew
}

// nextRound adds what arrives at the header of a loop to what it has seen. What
// the loop itself has made is from an earlier round by then.
func (f *frame) nextRound(header *ssa.BasicBlock, old, arriving *heap.Value) *heap.Value {
	if arriving == old {
		return old
	}
	arriving = arriving.Aged(func(root *heap.Root) bool { return f.madeIn[root] != nil && f.layout.InLoop(header, f.madeIn[root]) })
	if l := f.loops[header]; l != nil && l.total >= bound.DeepeningRounds {
		return heap.Widen(old, arriving)
	}
	return heap.Join(old, arriving)
}

// afterLoop returns the state on the way out of the loop at header, given that at the header.
func (f *frame) afterLoop(header *ssa.BasicBlock, state heap.State) heap.State {
	if f.inCopier {
		// An element that is skipped, as a nil one is, takes the shortest way back.
		return f.after[slices.MaxFunc(header.Preds, func(a, b *ssa.BasicBlock) int { return f.layout.Rank(a) - f.layout.Rank(b) })]
	}
	for element, copied := range f.loops[header].copiedElements {
		state = state.Store(element, copied)
	}
	return state
}
