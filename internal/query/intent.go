package query

import (
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// markDeliberate marks the writes that a save of their object depends on. It
// runs before the function is summarised, since callers cannot see its branches.
func (f *Flow) markDeliberate() {
	branches := sync.OnceValue(func() branches { return branchesOf(f.Func.Syntax()) })
	for _, save := range f.Landmarks {
		if save.Verb != model.Update && save.Verb != model.Patch {
			continue
		}
		conditions := controlling(save.Site.Block())
		if len(conditions) == 0 && branches().around(save.Site.Pos()) == nil {
			continue
		}
		decided := map[ssa.Instruction]bool{save.Site: false}
		writes := f.Touching(&save.Subject, timeline.Write)
		for _, write := range writes {
			if write.Deliberate || write.Node().Rank() >= save.Node().Rank() ||
				write.Field.Part()&save.Stores == 0 || save.Verb == model.Patch && write.Field.Part() == access.Spec {
				continue
			}
			decides, ok := decided[write.Site]
			if !ok {
				decides = encloses(branches().around(write.Site.Pos()), save.Site.Pos()) || slices.ContainsFunc(conditions, func(condition ssa.Value) bool {
					return f.derives(condition, write.Site, map[ssa.Value]bool{})
				})
				decided[write.Site] = decides
			}
			if decides && f.Before(write.Event, save) {
				write.Deliberate = true
				f.markAttached(write, writes)
			}
		}
	}
}

// markAttached passes the intent of an assignment on to the writes that prepared its value.
func (f *Flow) markAttached(assignment Change, writes []Change) {
	for _, write := range writes {
		if write.At.Root.Kind == heap.Copy && write.At.Root != assignment.At.Root && assignment.Field.Contains(write.Field) && f.Before(write.Event, assignment.Event) {
			write.Deliberate = true
		}
	}
}

// derives reports whether v tells that the write happened: it is a flag that the
// write sets or returns, or a comparison of before and after.
func (f *Flow) derives(v ssa.Value, write ssa.Instruction, seen map[ssa.Value]bool) bool {
	if seen[v] || ssax.IsError(v.Type()) {
		return false
	}
	seen[v] = true
	derives := func(v ssa.Value) bool { return f.derives(v, write, seen) }
	if call, ok := ssax.CallOf(v); ok && call == write {
		return ssax.Is[*types.Basic](v.Type()) || ssax.Is[*types.Slice](v.Type())
	}
	switch v := v.(type) {
	case *ssa.Phi:
		return slices.ContainsFunc(v.Edges, derives) || f.isSetWith(v, write)
	case *ssa.UnOp:
		return derives(v.X) || slices.ContainsFunc(ssax.Stores(v.X), func(store *ssa.Store) bool {
			return ssax.IsBool(store.Val.Type()) && (store.Block() == write.Block() || derives(store.Val))
		})
	case *ssa.BinOp:
		return derives(v.X) || derives(v.Y) || f.comparesAcross(v, write, v.X, v.Y)
	case *ssa.Call:
		args := v.Call.Args[max(0, len(v.Call.Args)-2):]
		_, isBuiltin := v.Call.Value.(*ssa.Builtin)
		return isBuiltin && slices.ContainsFunc(args, derives) || len(args) == 2 && f.comparesAcross(v, write, args[0], args[1])
	}
	return false
}

// isSetWith reports whether the flag gets a value in the branch that holds the write.
func (f *Flow) isSetWith(flag *ssa.Phi, write ssa.Instruction) bool {
	if write.Block().Dominates(flag.Block()) || !ssax.Is[*types.Basic](flag.Type()) {
		return false
	}
	return slices.ContainsFunc(flag.Block().Preds, func(pred *ssa.BasicBlock) bool {
		branch := write.Block()
		if f.layout.Loop(branch) == nil || f.layout.InLoop(f.layout.Loop(branch), pred) {
			return branch.Dominates(pred)
		}
		return false
	})
}

// comparesAcross reports whether a comparison after the write has an operand
// from before it, and is not just about metadata.
func (f *Flow) comparesAcross(comparison, write ssa.Instruction, a, b ssa.Value) bool {
	a, b = ssax.Unboxed(a), ssax.Unboxed(b)
	_, constantA := a.(*ssa.Const)
	_, constantB := b.(*ssa.Const)
	if constantA || constantB || !types.Identical(ssax.Indirect(a.Type()), ssax.Indirect(b.Type())) || !f.layout.Precedes(write, comparison) {
		return false
	}
	if !ssax.Is[*types.Basic](a.Type()) {
		return !slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool {
			return e.Site == comparison && e.Kind == timeline.Compare && slices.ContainsFunc(e.Subject.Objects, isMetadata)
		})
	}
	return slices.ContainsFunc([]ssa.Value{a, b}, func(operand ssa.Value) bool {
		definition, ok := operand.(ssa.Instruction)
		return ok && f.layout.Precedes(definition, write)
	})
}

func isMetadata(l *heap.Loc) bool { return l.Through(access.Meta) }
