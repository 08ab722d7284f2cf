package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// isConstant reports whether v is a constant, or a new pointer to one.
func isConstant(v ssa.Value) bool {
	if call, ok := v.(*ssa.Call); ok && len(call.Call.Args) == 1 {
		if callee := ssax.Callee(call.Common()); callee != nil && model.ReturnsPointerTo(callee) {
			v = call.Call.Args[0]
		}
	}
	_, ok := ssax.Pointee(v).(*ssa.Const)
	return ok
}

// isNamespace reports whether v is the namespace of an object, which is as good as a constant for that object.
func isNamespace(v ssa.Value) bool {
	if call, ok := v.(*ssa.Call); ok {
		field, isGetter := model.MetadataField(ssax.Callee(call.Common()))
		return isGetter && field == "Namespace"
	}
	field, ok := ssax.Loaded(v).(*ssa.FieldAddr)
	return ok && model.IsObjectMeta(field.X.Type()) && ssax.FieldOf(field).Name() == "Namespace"
}

// isFromSameSpec reports whether v is a field of the spec that addr lies in.
func (f *frame) isFromSameSpec(addr *heap.Value, v ssa.Value) bool {
	return slices.ContainsFunc(f.values[ssax.Loaded(v)].Targets(), func(spec *heap.Loc) bool {
		for spec != nil && spec.Step != "Spec" {
			spec = spec.Parent
		}
		return spec != nil && slices.ContainsFunc(addr.Targets(), func(target *heap.Loc) bool { return target.Within(spec) })
	})
}

// statusOf returns the constant status of the condition that v, which may be nil, is or points to.
func statusOf(v ssa.Value) model.ConditionStatus {
	if v == nil {
		return model.AnyStatus
	}
	text, _ := ssax.Text(ssax.FieldValue(v, "Status"))
	return model.ConditionStatusNamed(text)
}

// isCopiedOn reports whether the function goes on to copy the map that it has just written, as
// it holds it in a variable, into another map, or makes an option of it.
func (f *frame) isCopiedOn() bool {
	update, ok := f.instr.(*ssa.MapUpdate)
	if !ok || update.Map.Referrers() == nil {
		return false
	}
	return slices.ContainsFunc(*update.Map.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Range:
			return fillsAnotherMap(user) && f.layout.Precedes(update, user)
		case *ssa.Call:
			copies := model.CopiesEntries(ssax.Callee(user.Common())) && user.Call.Args[len(user.Call.Args)-1] == update.Map
			return (copies || ssax.Is[*types.Signature](user.Type())) && f.layout.Precedes(update, user)
		}
		return false
	})
}

func fillsAnotherMap(loop *ssa.Range) bool {
	for _, next := range ssax.Users[*ssa.Next](loop) {
		for _, entry := range ssax.Users[*ssa.Extract](next) {
			if slices.ContainsFunc(ssax.Users[*ssa.MapUpdate](entry), func(update *ssa.MapUpdate) bool { return update.Value == entry && update.Map != loop.X }) {
				return true
			}
		}
	}
	return false
}
