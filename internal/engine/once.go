package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// skipsACopyMadeBefore reports whether the way from pred to block passes by a copy
// because a flag in memory says that it has been made:
//
//	if !copied { pod, copied = pod.DeepCopy(), true }
//
// The memory is then as it is after the copy, which is the other way's.
func (f *frame) skipsACopyMadeBefore(pred, block *ssa.BasicBlock) bool {
	if !f.skipsFlaggedCopy(pred, block) {
		return false
	}
	body := pred.Succs[1]
	_, isInterpreted := f.after[body]
	return isInterpreted && slices.Equal(body.Succs, []*ssa.BasicBlock{block})
}

// skipsFlaggedCopy reports whether pred goes to block if a flag in memory is set,
// and otherwise to a block that takes a copy and sets the flag.
func (f *frame) skipsFlaggedCopy(pred, block *ssa.BasicBlock) bool {
	branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
	return ok && pred.Succs[0] == block && ssax.Loaded(branch.Cond) != nil && f.copiesAndSets(pred.Succs[1], f.values[ssax.Loaded(branch.Cond)])
}

func (f *frame) copiesAndSets(block *ssa.BasicBlock, flag *heap.Value) bool {
	isCopy := func(e *timeline.Event) bool { return e.Kind == timeline.Snapshot && !e.Shallow }
	return slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool { return slices.ContainsFunc(f.sites[instr].events, isCopy) }) &&
		slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
			store, ok := instr.(*ssa.Store)
			return ok && ssax.IsTrue(store.Val) && f.values[store.Addr].Meets(flag)
		})
}

// returnsAfterACopy reports whether a block is the early return of that test, written the other way round.
func (f *frame) returnsAfterACopy(block *ssa.BasicBlock) bool {
	return len(block.Preds) == 1 && len(block.Instrs) == 1 && f.skipsFlaggedCopy(block.Preds[0], block)
}
