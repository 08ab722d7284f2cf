package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// An emptiness is a branch that has found some places to hold their zero value.
type emptiness struct {
	arm   *ssa.BasicBlock
	locs  []*heap.Loc
	outer *emptiness // the next such branch around this one
}

// isEmptyHere reports whether the current block runs only if l was zero: l is a
// place that a branch has found so, or in new memory that the branch makes for one.
func (f *frame) isEmptyHere(l *heap.Loc) bool {
	for e := f.emptinessIn(f.block); e != nil; e = e.outer {
		if slices.ContainsFunc(e.locs, func(empty *heap.Loc) bool { return l.Within(empty) || f.fills(l, empty, e.arm) }) {
			return true
		}
	}
	return false
}

func (f *frame) fills(l, empty *heap.Loc, arm *ssa.BasicBlock) bool {
	made := f.madeIn[l.Root]
	return made != nil && arm.Dominates(made) && f.state.Load(empty).Meets(l.Root.Value())
}

func (f *frame) emptinessIn(block *ssa.BasicBlock) *emptiness {
	if block == nil {
		return nil
	}
	e, ok := f.empty[block]
	if ok {
		return e
	}
	e = f.emptinessIn(block.Idom())
	var locs []*heap.Loc
	for _, pred := range block.Preds {
		if len(pred.Succs) < 2 {
			locs = nil // the block follows the branch, and is no arm of it
			break
		}
		locs = append(locs, f.sourcesOf(ssax.ZeroOn(pred, block))...)
	}
	if len(locs) > 0 {
		e = &emptiness{block, locs, e}
	}
	f.empty[block] = e
	return e
}

// sourcesOf returns the places that v, which may be nil, is read from.
func (f *frame) sourcesOf(v ssa.Value) []*heap.Loc {
	switch v := v.(type) {
	case *ssa.UnOp:
		// What *p is read from is as good as empty if p is.
		return append(f.values[v.X].Targets(), f.sourcesOf(v.X)...)
	case *ssa.Convert:
		return f.sourcesOf(v.X)
	case *ssa.ChangeType:
		return f.sourcesOf(v.X)
	case *ssa.Extract:
		return f.sourcesOf(v.Tuple)
	case *ssa.Lookup:
		return f.values[v.X].Address(entryStep(v.X, v.Index)).Targets()
	case *ssa.Call:
		if callee := ssax.Callee(v.Common()); callee != nil && model.TestsForZero(callee) {
			return append(f.values[ssax.Operands(v.Common())[0]].Targets(), f.sourcesOf(ssax.Operands(v.Common())[0])...)
		}
	}
	return nil
}

// fallsBack reports whether from is the old value of the place at addr unless that
// is zero, as in x = cmp.Or(x, fallback).
func (f *frame) fallsBack(addr *heap.Value, from ssa.Value) bool {
	call, ok := from.(*ssa.Call)
	if !ok || ssax.Callee(call.Common()) == nil || !model.PicksFirstSet(ssax.Callee(call.Common())) {
		return false
	}
	candidates := ssax.Listed(call.Call.Args[0])
	return len(candidates) > 0 && addr.Meets(f.values[ssax.Loaded(candidates[0])])
}

// nilOn returns the location whose first value is known to be nil, or an empty
// slice, on the way from pred to block. Otherwise it returns nil.
func (f *frame) nilOn(pred, block *ssa.BasicBlock) *heap.Loc {
	v := ssax.NilOn(pred, block)
	if terms := f.values[v].Alternatives(); len(terms) == 1 && (f.inCopier || !terms[0].Loc.Through(access.Elem, access.Rest)) && terms[0].Loc.Depth() > 0 {
		return terms[0].Loc
	}
	return nil
}
