package ssax

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/model"
)

// An Answer is what the server may say to a save.
type Answer uint8

// The answers that a retry tells apart.
const (
	Accepted Answer = iota
	Conflict
)

// A Truth is what is known of a condition.
type Truth uint8

// The truths.
const (
	Open Truth = iota
	True
	False
)

func truthOf(holds bool) Truth {
	if holds {
		return True
	}
	return False
}

// An Outcome is where control can go once an error is known to be a given answer.
type Outcome struct {
	Edges    []Edge
	Returns  []*ssa.Return
	IsTested bool // something on the way asks whether the error is a conflict

	err    ssa.Value
	answer Answer
}

// After follows the branches from the end of a block. It stops where control comes round to that block again.
func After(block *ssa.BasicBlock, err ssa.Value, answer Answer) *Outcome {
	o := &Outcome{err: err, answer: answer}
	o.leave(block, block)
	for _, ret := range o.Returns {
		for _, result := range ret.Results {
			o.Truth(result)
		}
	}
	return o
}

func (o *Outcome) leave(block, start *ssa.BasicBlock) {
	succs := block.Succs
	switch last := block.Instrs[len(block.Instrs)-1].(type) {
	case *ssa.Return:
		o.Returns = append(o.Returns, last)
	case *ssa.If:
		switch o.Truth(last.Cond) {
		case True:
			succs = succs[:1]
		case False:
			succs = succs[1:]
		}
	}
	for _, succ := range succs {
		isNew := !o.Enters(succ)
		if o.Edges = append(o.Edges, Edge{block, succ}); isNew && !succ.Dominates(start) {
			o.leave(succ, start)
		}
	}
}

// Enters reports whether control can get to a block.
func (o *Outcome) Enters(block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(o.Edges, func(edge Edge) bool { return edge.To == block })
}

// Truth evaluates a condition as far as it depends on the error alone.
func (o *Outcome) Truth(v ssa.Value) Truth {
	switch v := Stored(v).(type) {
	case *ssa.Const:
		return truthOf(IsTrue(v))
	case *ssa.UnOp:
		if v.Op == token.NOT && o.Truth(v.X) != Open {
			return truthOf(o.Truth(v.X) == False)
		}
	case *ssa.BinOp:
		if o.isError(v.X) && IsZero(v.Y) {
			return truthOf((v.Op == token.EQL) == (o.answer == Accepted))
		}
	case *ssa.Call:
		if callee := Callee(v.Common()); callee != nil && len(v.Call.Args) == 1 && model.ClassifiesError(callee) && o.isError(v.Call.Args[0]) {
			o.IsTested = o.IsTested || model.TestsForConflict(callee)
			return truthOf(model.TestsForConflict(callee) && o.answer == Conflict)
		}
	}
	return Open
}

func (o *Outcome) isError(v ssa.Value) bool {
	merged, isPhi := Stored(v).(*ssa.Phi)
	return Stored(v) == o.err || isPhi && slices.Contains(merged.Edges, o.err)
}
