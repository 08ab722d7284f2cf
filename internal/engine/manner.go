package engine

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

// manner says how assigning value, which is from in the source, changes the place at addr.
func (f *frame) manner(addr *heap.Value, from ssa.Value, value *heap.Value) timeline.Manner {
	targets := addr.Targets()
	if len(targets) == 0 || !tracked(from.Type()) || value == nil {
		return timeline.Assigns
	}
	old := f.state.Deref(addr)
	isOld := func(v ssa.Value) bool { return old.Meets(f.value(v)) }
	call, isCall := ssax.CallOf(from)
	switch {
	case !ssax.Is[*types.Struct](from.Type()) && !undoesReply(old, value) && (isOld(from) || isCall && slices.ContainsFunc(call.Call.Args, isOld)):
		return timeline.Alters
	case isEmpty(from):
		return timeline.Prepares
	case slices.ContainsFunc(value.Terms, func(term heap.Term) bool { return !restores(term.Loc, targets[0]) }):
		return timeline.Assigns
	case value.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Reply && root != ownerOf(old) }) && len(value.Fields) == 0:
		return timeline.Echoes
	}
	return timeline.Restores
}

// undoesReply reports whether value is what a place held before a reply that may have come since.
func undoesReply(old, value *heap.Value) bool {
	return slices.ContainsFunc(old.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind == heap.Reply && !value.Meets(term.Loc.Initial())
	}) && old.Meets(value)
}

// setterOf is timeline.Detail.Setter for a write of value.
func (f *frame) setterOf(value *heap.Value) timeline.Param {
	if !isSupplied(value, 1) || len(value.Fields) > 0 {
		return 0
	}
	// A captured variable is passed by its address.
	l := value.Terms[0].Loc
	if isCaptured := l.Root.Index >= len(f.fn.Params); isCaptured && l != l.Root.Object() || !isCaptured && l != l.Root.Cell {
		return 0
	}
	return timeline.Param(l.Root.Index + 1)
}

// restores reports whether source is a saved form of what belongs in target.
func restores(source, target *heap.Loc) bool {
	return source.Root.Kind == heap.Copy || source.Step == target.Step && source.Step != access.Elem && source.Root.Kind != heap.Alloc
}

// isEmpty reports whether v is a new map or struct with nothing put in it yet.
func isEmpty(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.MakeMap:
		return !slices.ContainsFunc(ssax.Users[*ssa.MapUpdate](v), func(update *ssa.MapUpdate) bool { return update.Map == v })
	case *ssa.Alloc:
		return ssax.Is[*types.Struct](ssax.Indirect(v.Type())) && !ssax.SetsAField(v) && len(ssax.Stores(v)) == 0
	}
	return false
}

// reworks reports whether from is the result of a call that is given the struct at addr.
func (f *frame) reworks(addr *heap.Value, from ssa.Value) bool {
	call, ok := ssax.CallOf(from)
	return ok && ssax.Is[*types.Struct](from.Type()) && len(call.Call.Args) > 0 && !model.IsCopier(ssax.Callee(call.Common())) &&
		slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return addr.Meets(f.values[arg]) || addr.Meets(f.values[ssax.Loaded(arg)]) })
}
