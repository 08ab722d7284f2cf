package cond

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A Table holds the conditions of one function. It names each when it is first
// asked about, so it must be asked in the order in which the function is interpreted.
type Table struct {
	fn        *ssa.Function
	memory    Memory
	literals  map[ssa.Value]Literal
	byText    map[string]Literal
	next      Literal
	questions []Question
	defined   map[Literal]*ssa.BasicBlock
	readings  map[ssa.Instruction]string
	lastRead  map[string]ssa.Instruction

	known    map[*ssa.BasicBlock]Set
	asserted map[Literal][]*ssa.BasicBlock // blocks that are entered only if the literal holds

	// timeless names conditions as if memory never changed. That can be done
	// ahead, to count the branches, returns and phis that depend on each.
	timeless  *Table
	uses      map[Literal]int
	recurring map[Literal]bool
	assigned  map[string]bool // names of the fields that the function stores to
	unsaved   map[ssa.Value][]*ssa.BinOp
}

// NewTable finds the conditions that fn branches on.
func NewTable(fn *ssa.Function, memory Memory) *Table {
	t := newTable(fn, memory, assignedFields(fn))
	t.known, t.asserted = map[*ssa.BasicBlock]Set{}, map[Literal][]*ssa.BasicBlock{}
	t.readings, t.lastRead = map[ssa.Instruction]string{}, map[string]ssa.Instruction{}
	t.recurring = map[Literal]bool{}
	t.timeless = newTable(fn, nil, t.assigned)
	t.timeless.countUses()
	t.unsaved = findUnsaved(fn)
	return t
}

func newTable(fn *ssa.Function, memory Memory, assigned map[string]bool) *Table {
	return &Table{
		fn: fn, memory: memory, assigned: assigned, next: Earlier + 2,
		literals: map[ssa.Value]Literal{}, byText: map[string]Literal{}, defined: map[Literal]*ssa.BasicBlock{},
	}
}

func (t *Table) countUses() {
	t.uses = map[Literal]int{}
	count := func(values []ssa.Value) {
		for _, v := range values {
			if !ssax.Is[*types.Basic](v.Type()) || ssax.IsBool(v.Type()) {
				t.uses[t.Of(v).Positive()]++
			}
		}
	}
	for _, block := range t.fn.Blocks {
		if len(block.Succs) == 2 {
			for _, l := range t.Edge(block, block.Succs[0]) {
				t.uses[l.Positive()]++
			}
		}
	}
	for ret := range ssax.Instructions[*ssa.Return](t.fn) {
		count(ret.Results)
	}
	for phi := range ssax.Instructions[*ssa.Phi](t.fn) {
		count(phi.Edges)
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

// Known returns what the branches around block say about conditions that
// matter elsewhere too.
func (t *Table) Known(block *ssa.BasicBlock) Set {
	if block == nil {
		return nil
	}
	known, ok := t.known[block]
	if ok {
		return known
	}
	known = t.Known(block.Idom())
	if len(block.Preds) == 1 {
		entering := t.Edge(block.Preds[0], block)
		for _, l := range entering {
			t.asserted[l] = append(t.asserted[l], block)
		}
		known = known.And(entering.Keep(t.Recurs)...).Recent()
	}
	t.known[block] = known
	return known
}

// Holds reports whether every way into block makes l true.
func (t *Table) Holds(block *ssa.BasicBlock, l Literal) bool {
	return t.Known(block).Has(l) || slices.ContainsFunc(t.asserted[l], func(b *ssa.BasicBlock) bool { return b.Dominates(block) })
}

// Refutes reports whether set cannot hold in block.
func (t *Table) Refutes(block *ssa.BasicBlock, set Set) bool {
	return slices.ContainsFunc(set, func(l Literal) bool { return t.Holds(block, l.Not()) })
}

// Settle records that v, which may be nil, always has the given truth.
func (t *Table) Settle(v ssa.Value, truth bool) { t.literals[v] = Always.When(truth) }

// Fresh returns a condition that no value of the function stands for.
func (t *Table) Fresh() Literal {
	t.next += 2
	return t.next - 2
}

// Recurs reports whether another branch, here or in a caller, may depend on l.
func (t *Table) Recurs(l Literal) bool { return l.Portable() || t.recurring[l.Positive()] }

// RenewedIn reports whether each round of the loop at header computes l anew.
func (t *Table) RenewedIn(header *ssa.BasicBlock, l Literal) bool {
	block := t.defined[l.Positive()]
	return block != nil && header.Dominates(block)
}

// Used reports whether anything in the function depends on the truth of v.
func (t *Table) Used(v ssa.Value) bool { return t.timeless.uses[t.timeless.Of(v).Positive()] > 0 }
