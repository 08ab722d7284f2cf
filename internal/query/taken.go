package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// AfterTaking reports whether the write comes after the older of the two values
// that a comparison or a patch is given was taken. A write before that is meant
// to be in both.
func (f *Flow) AfterTaking(write, use *timeline.Event) bool {
	call, ok := use.Site.(ssa.CallInstruction)
	if !ok || write.Site == use.Site {
		return true
	}
	var operands []ssa.Value
	for _, operand := range append([]ssa.Value{call.Common().Value}, call.Common().Args...) {
		if closure, ok := ssax.Unboxed(operand).(*ssa.MakeClosure); ok {
			operands = append(operands, closure.Bindings...)
		} else if operand != call.Common().Value {
			operands = append(operands, operand)
		}
	}
	return slices.ContainsFunc(operands, func(operand ssa.Value) bool { return f.takenBefore(operand, write.Site) })
}

func (f *Flow) takenBefore(v ssa.Value, instr ssa.Instruction) bool {
	if v = ssax.Unboxed(v); ssax.Is[*types.Basic](v.Type()) || model.IsContext(v.Type()) {
		return false
	}
	if variable, ok := ssax.Loaded(v).(*ssa.Alloc); ok {
		v = variable
	}
	switch v := v.(type) {
	case *ssa.Const, *ssa.Global, *ssa.Function:
		return false
	case *ssa.Field:
		return f.takenBefore(v.X, instr)
	case *ssa.Alloc:
		if stores := ssax.Stores(v); len(stores) > 0 {
			return f.Layout.Precedes(stores[0], instr)
		}
	case *ssa.Call:
		if !f.Layout.Precedes(v, instr) && types.IsInterface(v.Type()) { // client.MergeFrom(base), written in place
			return slices.ContainsFunc(v.Call.Args, func(arg ssa.Value) bool { return f.takenBefore(arg, instr) })
		}
	case *ssa.UnOp:
		return f.takenBefore(v.X, instr)
	case *ssa.FieldAddr:
		if isInLocalCopy(v) {
			return f.takenBefore(v.X, instr)
		}
	}
	definition, ok := v.(ssa.Instruction)
	return !ok || !f.Layout.Precedes(instr, definition)
}

// isInLocalCopy reports whether field is a part of a variable that was assigned as
// a whole, or of the result of a call.
func isInLocalCopy(field *ssa.FieldAddr) bool {
	if outer, ok := field.X.(*ssa.FieldAddr); ok {
		return isInLocalCopy(outer)
	}
	_, isVariable := field.X.(*ssa.Alloc)
	_, isResult := ssax.CallOf(field.X)
	return isResult || isVariable && len(ssax.Stores(field.X)) > 0
}
