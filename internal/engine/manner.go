package engine

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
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
func setterOf(value *heap.Value) uint8 {
	if isSupplied(value, 0) && len(value.Fields) == 0 {
		return uint8(ownerOf(value).Index + 1)
	}
	return 0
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

func isConversion(call *ssa.CallCommon) bool {
	callee := ssax.Callee(call)
	return callee != nil && strings.HasPrefix(strings.ToLower(callee.Name()), "convert")
}

// keyOf returns the map key or the condition type that a call seems to be about:
// its first constant string, or the Type in a literal that it is given.
func keyOf(call *ssa.CallCommon) string {
	for _, arg := range call.Args {
		for _, candidate := range append(ssax.Listed(arg), arg) {
			if text, ok := ssax.Text(candidate); ok {
				return text
			}
			if text, ok := ssax.Text(ssax.FieldValue(candidate, "Type")); ok {
				return text
			}
		}
	}
	return ""
}

// isDefaulting reports whether the current instruction fills in a default: its
// function is named so, or it stores to a field that a branch has just found empty.
func (f *frame) isDefaulting() bool {
	if namesDefaults(f.fn.Name()) {
		return true
	}
	switch instr := f.instr.(type) {
	case ssa.CallInstruction:
		return ssax.Callee(instr.Common()) != nil && namesDefaults(ssax.Callee(instr.Common()).Name())
	case *ssa.Store:
		field, ok := instr.Addr.(*ssa.FieldAddr)
		return ok && slices.ContainsFunc(instr.Block().Preds, func(pred *ssa.BasicBlock) bool {
			tested, ok := ssax.Loaded(ssax.TestedForZero(pred)).(*ssa.FieldAddr)
			return ok && ssax.FieldOf(tested) == ssax.FieldOf(field)
		})
	}
	return false
}

func namesDefaults(name string) bool { return strings.Contains(strings.ToLower(name), "default") }
