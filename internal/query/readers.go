package query

import (
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// ReadsAsStored reports whether fn may read a field of an object of type t that it has not filled in itself.
// A cache counts only if the program shows where it comes from.
func (g *CallGraph) ReadsAsStored(fn *ssa.Function, t types.Type, field access.Field) bool {
	if declared, _ := fn.Object().(*types.Func); model.IsCopier(declared) {
		return false
	}
	return spellsOut(fn, field) || g.handsOn(fn, t) || opensUnstructured(fn) || g.readsUnfilled(fn, t, field) ||
		slices.ContainsFunc(loadsOf(fn, field), func(load *ssa.UnOp) bool { return ssax.Is[*types.Struct](load.Type()) }) ||
		(len(g.Callers(fn)) > 0 || !readsOnlyGivenListers(fn)) && g.ReadsAsCached(fn, t, field)
}

// ReadsAsCached reports whether fn, or a helper of it, may read a field of a cached object of type t, other than to append to it.
// Accessors and selectors read the metadata too, so any use of a cache counts for that.
func (g *CallGraph) ReadsAsCached(fn *ssa.Function, t types.Type, field access.Field) bool {
	f := FlowOf(g.Package, fn)
	if f == nil {
		return fn.Syntax() != nil // it was skipped
	}
	if !f.MeetsCache {
		return false
	}
	run := append(slices.Collect(maps.Keys(g.RunBy(Body(fn)))), fn)
	return field.Part()&(access.Spec|access.Status) == 0 || returnsKind(fn, t) || slices.ContainsFunc(run, func(fn *ssa.Function) bool {
		return g.handsOn(fn, t) || slices.ContainsFunc(loadsOf(fn, field), func(load *ssa.UnOp) bool { return !ssax.IsAppendedBack(load) })
	})
}

// loadsOf returns the loads of a field, or of a part around it, in any API object. The events
// of reading leave out those of a cached object, and those of a whole struct.
func loadsOf(fn *ssa.Function, field access.Field) []*ssa.UnOp {
	return slices.DeleteFunc(slices.Collect(ssax.Instructions[*ssa.UnOp](fn)), func(load *ssa.UnOp) bool {
		loaded, _ := fieldIn(load)
		return len(loaded) == 0 || !loaded.Overlaps(field)
	})
}

func returnsKind(fn *ssa.Function, t types.Type) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool { return model.MayHoldKind(result.Type(), t) })
}

// readsUnfilled leaves a helper's reads to its callers.
func (g *CallGraph) readsUnfilled(fn *ssa.Function, t types.Type, field access.Field) bool {
	f, hasCallers := FlowOf(g.Package, fn), len(g.Callers(fn)) > 0
	if f == nil {
		return fn.Syntax() != nil // it was skipped
	}
	fills := slices.DeleteFunc(slices.Clone(f.Events), func(e *timeline.Event) bool {
		return e.Kind != timeline.Write || !e.IfEmpty || !FieldAt(e.At).Overlaps(field)
	})
	if !hasCallers && len(fills) == 0 && returnsKind(fn, t) {
		return true // for a caller out of sight
	}
	return slices.ContainsFunc(f.Events, func(read *timeline.Event) bool {
		if read.Kind != timeline.Read || read.At.Root.Kind == heap.Param && hasCallers || !mayBeIn(read.At, t) || !FieldAt(read.At).Overlaps(field) {
			return false
		}
		return !slices.ContainsFunc(fills, func(write *timeline.Event) bool {
			return write.At == read.At && (write.Site == read.Site || f.Layout.Precedes(write.Site, read.Site))
		})
	})
}

func mayBeIn(l *heap.Loc, t types.Type) bool {
	object := objectAround(l)
	return object.Type == nil || !model.IsTypedObject(object.Type) || model.KindName(object.Type) == model.KindName(t)
}

func readsOnlyGivenListers(fn *ssa.Function) bool {
	reads := slices.DeleteFunc(slices.Collect(ssax.Instructions[*ssa.Call](fn)), func(call *ssa.Call) bool {
		return !call.Call.IsInvoke() || !model.ReturnsCached(call.Call.Method)
	})
	return len(reads) > 0 && !slices.ContainsFunc(reads, func(read *ssa.Call) bool { return !hasGivenReceiver(read) })
}
