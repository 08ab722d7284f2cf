package engine

import (
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// observeSaves notes how the branches in front of each save relate to the writes
// that it stores: timeline.Detail's Steers and BesideSave. It runs before the
// function is summarised, since callers cannot see its branches.
func (fn *Function) observeSaves() {
	arms := sync.OnceValue(func() arms { return armsOf(fn.SSA.Syntax()) })
	for _, save := range fn.Landmarks {
		if !save.Saves() {
			continue
		}
		conditions := fn.deciding(save.Site.Block())
		if len(conditions) == 0 {
			continue
		}
		type relation struct{ steers, beside bool }
		relations := map[ssa.Instruction]relation{save.Site: {}}
		for write, field := range fn.Accesses(&save.Subject, timeline.Write) {
			if write.Node().Rank() >= save.Node().Rank() || field.Part()&save.Stores == 0 || save.Verb == model.Patch && field.Part() == access.Spec {
				continue
			}
			r, ok := relations[write.Site]
			if !ok {
				r.steers = slices.ContainsFunc(conditions, func(condition ssa.Value) bool { return fn.tellsOf(condition, write.Site, map[ssa.Value]bool{}) })
				r.beside = fn.isBeside(arms().around(write.Site.Pos()), save, conditions)
				relations[write.Site] = r
			}
			if (r.steers || r.beside) && fn.Before(write, save) {
				for _, related := range append(fn.preparing(write, field, save), write) {
					related.Steers, related.BesideSave = related.Steers || r.steers, related.BesideSave || r.beside
				}
			}
		}
	}
}

// preparing returns the writes to a copy that an assignment then puts in the saved object.
func (fn *Function) preparing(assignment *timeline.Event, assigned access.Field, save *timeline.Event) (writes []*timeline.Event) {
	if !assignment.Manner.Replaces() {
		return nil
	}
	for write, field := range fn.Accesses(&save.Subject, timeline.Write) {
		if write.At.Root.Kind == heap.Copy && write.At.Root != assignment.At.Root && assigned.Contains(field) && fn.Before(write, assignment) {
			writes = append(writes, write)
		}
	}
	return writes
}

// deciding returns the conditions of the nearest branches on the way to block,
// those of loops and error checks excepted.
func (fn *Function) deciding(block *ssa.BasicBlock) []ssa.Value {
	var conditions []ssa.Value
	for ; block != nil && len(conditions) < bound.DecidingBranches; block = block.Idom() {
		// An arm is entered by branches alone: by several, if its condition has an || in it.
		if slices.ContainsFunc(block.Preds, func(pred *ssa.BasicBlock) bool { return len(pred.Succs) < 2 }) {
			continue
		}
		for _, pred := range block.Preds {
			if condition := pred.Instrs[len(pred.Instrs)-1].(*ssa.If).Cond; !fn.Layout.EndsLoop(pred) && !checksError(condition) {
				conditions = append(conditions, condition)
			}
		}
	}
	return conditions
}

func checksError(condition ssa.Value) bool {
	comparison, ok := condition.(*ssa.BinOp)
	return ok && ssax.IsError(comparison.X.Type())
}

// tellsOf reports whether v tells that the write happened: it is a flag that the
// write sets or returns, or a comparison of before and after.
func (fn *Function) tellsOf(v ssa.Value, write ssa.Instruction, seen map[ssa.Value]bool) bool {
	if seen[v] || ssax.IsError(v.Type()) {
		return false
	}
	seen[v] = true
	tells := func(v ssa.Value) bool { return fn.tellsOf(v, write, seen) }
	if call, ok := ssax.CallOf(v); ok && call == write {
		return ssax.Is[*types.Basic](v.Type()) || ssax.Is[*types.Slice](v.Type())
	}
	switch v := v.(type) {
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, tells) || fn.isSetWith(v, write)
	case *ssa.UnOp:
		return tells(v.X) || slices.ContainsFunc(ssax.Stores(v.X), func(store *ssa.Store) bool {
			return ssax.IsBool(store.Val.Type()) && (store.Block() == write.Block() || tells(store.Val))
		})
	case *ssa.BinOp:
		return tells(v.X) || tells(v.Y) || fn.comparesAcross(v, write, v.X, v.Y)
	case *ssa.Call:
		args := v.Call.Args[max(0, len(v.Call.Args)-2):]
		_, isBuiltin := v.Call.Value.(*ssa.Builtin)
		return isBuiltin && slices.ContainsFunc(args, tells) || len(args) == 2 && fn.comparesAcross(v, write, args[0], args[1])
	}
	return false
}

// isSetWith reports whether the flag gets a value in the branch that holds the write.
func (fn *Function) isSetWith(flag *ssa.Phi, write ssa.Instruction) bool {
	branch := write.Block()
	if branch.Dominates(flag.Block()) || !ssax.Is[*types.Basic](flag.Type()) {
		return false
	}
	loop := fn.Layout.Loop(branch)
	return slices.ContainsFunc(flag.Block().Preds, func(pred *ssa.BasicBlock) bool {
		return (loop == nil || fn.Layout.InLoop(loop, pred)) && branch.Dominates(pred)
	})
}

// comparesAcross reports whether a comparison after the write has an operand
// from before it, and is not just about metadata.
func (fn *Function) comparesAcross(comparison, write ssa.Instruction, a, b ssa.Value) bool {
	a, b = ssax.Unboxed(a), ssax.Unboxed(b)
	_, constantA := a.(*ssa.Const)
	_, constantB := b.(*ssa.Const)
	if constantA || constantB || !types.Identical(ssax.Indirect(a.Type()), ssax.Indirect(b.Type())) || !fn.Layout.Precedes(write, comparison) {
		return false
	}
	if !ssax.Is[*types.Basic](a.Type()) {
		return !slices.ContainsFunc(fn.Landmarks, func(e *timeline.Event) bool {
			return e.Site == comparison && e.Kind == timeline.Compare && slices.ContainsFunc(e.Subject.Objects, isMetadata)
		})
	}
	return slices.ContainsFunc([]ssa.Value{a, b}, func(operand ssa.Value) bool {
		definition, ok := operand.(ssa.Instruction)
		return ok && fn.Layout.Precedes(definition, write)
	})
}

func isMetadata(l *heap.Loc) bool { return l.Through(access.Meta) }
