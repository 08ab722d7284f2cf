package engine

import (
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
)

// maxDeepeningRounds is how many rounds of a loop may nest a value deeper.
const maxDeepeningRounds = 4

// A loop is what the rounds so far have shown about a loop.
type loop struct {
	state  heap.State // at its header
	rounds int
	// recopied holds the elements that every round replaces with their own copy.
	// The way round the loop that runs no round has no elements to speak of.
	recopied map[*heap.Loc]*heap.Value
}

// nextRound adds what arrives at the header of a loop to what it has seen.
func (f *frame) nextRound(header *ssa.BasicBlock, old, arriving *heap.Value) *heap.Value {
	arriving = arriving.Aged(func(root *heap.Root) bool { return f.madeIn[root] != nil && f.layout.InLoop(header, f.madeIn[root]) })
	if l := f.loops[header]; l != nil && l.rounds >= maxDeepeningRounds {
		return heap.Widen(old, arriving)
	}
	return heap.Join(old, arriving)
}
