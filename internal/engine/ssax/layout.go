package ssax

import (
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Layout orders the blocks of a function so that every edge but a loop's way
// back points forward, and a loop's body comes before what follows the loop.
type Layout struct {
	Blocks []*ssa.BasicBlock // those that can be reached
	rank   []int
	loops  [][]*ssa.BasicBlock // for each block, the headers of the loops around it
}

// NewLayout lays out fn.
func NewLayout(fn *ssa.Function) *Layout {
	l := &Layout{rank: make([]int, len(fn.Blocks)), loops: make([][]*ssa.BasicBlock, len(fn.Blocks))}
	for _, block := range fn.Blocks {
		for _, pred := range block.Preds {
			if block.Dominates(pred) {
				l.addToLoop(block, block)
				l.addToLoop(block, pred)
			}
		}
	}
	l.visit(fn.Blocks[0], make([]bool, len(fn.Blocks)))
	slices.Reverse(l.Blocks)
	for rank, block := range l.Blocks {
		l.rank[block.Index] = rank
	}
	return l
}

func (l *Layout) addToLoop(header, block *ssa.BasicBlock) {
	if l.InLoop(header, block) {
		return
	}
	l.loops[block.Index] = append(l.loops[block.Index], header)
	if block != header {
		for _, pred := range block.Preds {
			l.addToLoop(header, pred)
		}
	}
}

// visit appends in postorder, so what it visits first ends up last.
func (l *Layout) visit(block *ssa.BasicBlock, seen []bool) {
	seen[block.Index] = true
	succs := slices.Clone(block.Succs)
	if len(succs) == 2 && len(l.loops[succs[0].Index]) >= len(l.loops[succs[1].Index]) {
		slices.Reverse(succs)
	}
	for _, succ := range succs {
		if !seen[succ.Index] {
			l.visit(succ, seen)
		}
	}
	l.Blocks = append(l.Blocks, block)
}

// Rank returns the index of block in Blocks.
func (l *Layout) Rank(block *ssa.BasicBlock) int { return l.rank[block.Index] }

// GoesBack reports whether the edge from one block to the other closes a loop.
func (l *Layout) GoesBack(from, to *ssa.BasicBlock) bool { return l.Rank(to) <= l.Rank(from) }

// InLoop reports whether block belongs to the loop at header.
func (l *Layout) InLoop(header, block *ssa.BasicBlock) bool {
	return slices.Contains(l.loops[block.Index], header)
}

// Loop returns the header of the innermost loop around block, or nil.
func (l *Layout) Loop(block *ssa.BasicBlock) *ssa.BasicBlock {
	if len(l.loops[block.Index]) == 0 {
		return nil
	}
	return slices.MaxFunc(l.loops[block.Index], func(a, b *ssa.BasicBlock) int { return l.Rank(a) - l.Rank(b) })
}

// An Edge leads from a block to one of its successors.
type Edge struct{ From, To *ssa.BasicBlock }

// Exits returns how the loop at header ends: by the header's own test or, if it
// has none, from anywhere in the loop.
func (l *Layout) Exits(header *ssa.BasicBlock) []Edge {
	var exits []Edge
	for _, block := range l.Blocks[l.Rank(header):] {
		for _, succ := range block.Succs {
			if l.InLoop(header, block) && !l.InLoop(header, succ) {
				exits = append(exits, Edge{block, succ})
			}
		}
		if block == header && len(exits) > 0 {
			break
		}
	}
	return exits
}

// Precedes reports whether a is laid out before b.
func (l *Layout) Precedes(a, b ssa.Instruction) bool {
	if a.Block() != b.Block() {
		return l.Rank(a.Block()) < l.Rank(b.Block())
	}
	return slices.Index(a.Block().Instrs, a) < slices.Index(a.Block().Instrs, b)
}

// EndsLoop reports whether block is the header or the last test of a loop, and so
// decides on another round.
func (l *Layout) EndsLoop(block *ssa.BasicBlock) bool {
	header := l.Loop(block)
	leaves := header != nil && slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool { return !l.InLoop(header, succ) })
	return leaves && (block == header || slices.Contains(block.Succs, header))
}

// Leads reports whether b can run after a, without going round a loop.
func (l *Layout) Leads(a, b ssa.Instruction) bool {
	return l.Precedes(a, b) && (a.Block().Dominates(b.Block()) || l.leadingTo(b.Block(), a.Block())[a.Block()])
}

// Between yields a, and the instructions laid out after it from which b can be reached.
func (l *Layout) Between(a, b ssa.Instruction) iter.Seq[ssa.Instruction] {
	return func(yield func(ssa.Instruction) bool) {
		leads := l.leadingTo(b.Block(), a.Block())
		for _, block := range l.Blocks[l.Rank(a.Block()) : l.Rank(b.Block())+1] {
			if !leads[block] {
				continue
			}
			for _, instr := range block.Instrs[max(0, slices.Index(block.Instrs, a)):] {
				if instr == b || !yield(instr) {
					return
				}
			}
		}
	}
}

// leadingTo returns the blocks, from first on, with a way forward to last.
func (l *Layout) leadingTo(last, first *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	leads := map[*ssa.BasicBlock]bool{last: true}
	for _, block := range slices.Backward(l.Blocks[l.Rank(first):l.Rank(last)]) {
		if slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool { return leads[succ] }) {
			leads[block] = true
		}
	}
	return leads
}
