package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// ReadsAsStored reports whether f may read a field of an object of type t before it has written that field itself.
// The reads of a helper count in its callers, and those of a cache only if the program shows where that comes from.
func (g *CallGraph) ReadsAsStored(f *Flow, t types.Type, field access.Field) bool {
	hasCallers := len(g.Callers(f.SSA)) > 0
	return slices.ContainsFunc(f.Events, func(read *timeline.Event) bool {
		if read.Kind != timeline.Read || read.Chain.InTest() || !mayBeIn(read.At, t) || !FieldAt(read.At).Overlaps(field) {
			return false
		}
		if kind := read.At.Root.Kind; kind == heap.Param && hasCallers || kind == heap.Cached && !hasCallers && readsOnlyGivenListers(f.SSA) {
			return false
		}
		return !slices.ContainsFunc(f.Events, func(write *timeline.Event) bool {
			return write.Kind == timeline.Write && write.IfEmpty && write.At == read.At && (write.Site == read.Site || f.Layout.Precedes(write.Site, read.Site))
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
