package cond

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A Table holds the conditions of one function.
type Table struct {
	fn       *ssa.Function
	literals map[ssa.Value]Literal
	byText   map[string]Literal
	next     Literal
	asserted map[Literal][]*ssa.BasicBlock // blocks that are entered only if the literal holds
	tests    map[Literal]int               // the branches, returns and phis that depend on each condition
	known    map[*ssa.BasicBlock]Set
	defined  map[Literal]*ssa.BasicBlock
	unsaved  map[ssa.Value][]Literal // say that the server has never seen the object
	assigned map[string]bool         // names of the fields that the function stores to
}

// NewTable finds the conditions that fn branches on.
func NewTable(fn *ssa.Function) *Table {
	t := &Table{
		fn:       fn,
		literals: map[ssa.Value]Literal{},
		byText:   map[string]Literal{},
		next:     Earlier + 2,
		asserted: map[Literal][]*ssa.BasicBlock{},
		tests:    map[Literal]int{},
		known:    map[*ssa.BasicBlock]Set{},
		defined:  map[Literal]*ssa.BasicBlock{},
		unsaved:  map[ssa.Value][]Literal{},
		assigned: assignedFields(fn),
	}
	t.noteUnsaved()
	for _, block := range fn.Blocks {
		if len(block.Succs) == 2 {
			for _, l := range t.Edge(block, block.Succs[0]) {
				t.tests[l.Positive()]++
			}
		}
		for _, l := range t.entering(block) {
			t.asserted[l] = append(t.asserted[l], block)
		}
	}
	for ret := range ssax.Instructions[*ssa.Return](fn) {
		t.countUses(ret.Results)
	}
	for phi := range ssax.Instructions[*ssa.Phi](fn) {
		t.countUses(phi.Edges)
	}
	return t
}

func (t *Table) countUses(values []ssa.Value) {
	for _, v := range values {
		if !ssax.Is[*types.Basic](v.Type()) || ssax.IsBool(v.Type()) {
			t.tests[t.Of(v).Positive()]++
		}
	}
}

// Edge returns what holds because control passes from one block to the other.
func (t *Table) Edge(from, to *ssa.BasicBlock) Set {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || from.Succs[0] == from.Succs[1] {
		return nil
	}
	taken := to == from.Succs[0]
	set := All(t.Of(branch.Cond).When(taken))
	if err, ok := classifiedError(branch.Cond); ok && taken {
		set = set.And(t.Of(err))
	}
	return set
}

func (t *Table) entering(block *ssa.BasicBlock) Set {
	if len(block.Preds) != 1 {
		return nil
	}
	return t.Edge(block.Preds[0], block)
}

// Holds reports whether every way into block makes l true.
func (t *Table) Holds(block *ssa.BasicBlock, l Literal) bool {
	return l == Always || slices.ContainsFunc(t.asserted[l], func(b *ssa.BasicBlock) bool { return b.Dominates(block) })
}

// Refutes reports whether set cannot hold in block.
func (t *Table) Refutes(block *ssa.BasicBlock, set Set) bool {
	return slices.ContainsFunc(set, func(l Literal) bool { return t.Holds(block, l.Not()) })
}

// Known returns what the branches around block say about conditions that
// matter elsewhere too.
func (t *Table) Known(block *ssa.BasicBlock) Set {
	if block == nil {
		return nil
	}
	known, ok := t.known[block]
	if !ok {
		known = t.Known(block.Idom()).And(t.entering(block).Keep(t.Recurs)...).Recent()
		t.known[block] = known
	}
	return known
}

// Fresh returns a condition that no value of the function stands for.
func (t *Table) Fresh() Literal {
	t.next += 2
	return t.next - 2
}

// Recurs reports whether another branch, here or in a caller, may depend on l.
func (t *Table) Recurs(l Literal) bool { return l.Portable() || t.tests[l.Positive()] > 1 }

// RenewedIn reports whether each round of the loop at header computes l anew.
func (t *Table) RenewedIn(header *ssa.BasicBlock, l Literal) bool {
	block := t.defined[l.Positive()]
	return block != nil && header.Dominates(block)
}

// Used reports whether anything in the function depends on l.
func (t *Table) Used(l Literal) bool { return t.tests[l.Positive()] > 0 }
