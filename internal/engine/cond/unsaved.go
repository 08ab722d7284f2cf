package cond

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// IsUnsaved reports whether every way into block has found that the object lacks
// a field that the server always sets, so that it cannot come from a cache.
func (t *Table) IsUnsaved(object ssa.Value, block *ssa.BasicBlock) bool {
	return len(t.unsaved) > 0 && slices.ContainsFunc(t.unsaved[ssax.Variable(object)], func(test *ssa.BinOp) bool {
		return test.Block() != block && test.Block().Dominates(block) && t.Holds(block, t.Of(test).When(test.Op == token.EQL))
	})
}

// findUnsaved returns the tests such as obj.ResourceVersion == "", by their object.
func findUnsaved(fn *ssa.Function) map[ssa.Value][]*ssa.BinOp {
	tests := map[ssa.Value][]*ssa.BinOp{}
	for test := range ssax.Instructions[*ssa.BinOp](fn) {
		if test.Op != token.EQL && test.Op != token.NEQ || !ssax.IsZero(test.Y) {
			continue
		}
		if object := ownerOf(ssax.Unboxed(test.X), model.IsSetByServer); object != nil {
			tests[ssax.Variable(object)] = append(tests[ssax.Variable(object)], test)
		}
	}
	return tests
}

// ownerOf returns the object of which v is a field of the metadata, read directly
// or by its getter, if is accepts that field. Otherwise it returns nil.
func ownerOf(v ssa.Value, is func(types.Object) bool) ssa.Value {
	var owner ssa.Value
	if field, ok := ssax.Loaded(v).(*ssa.FieldAddr); ok && is(ssax.FieldOf(field)) {
		owner = field.X
	} else if call, ok := v.(*ssa.Call); ok && ssax.Callee(call.Common()) != nil && is(ssax.Callee(call.Common())) {
		owner = ssax.Operands(call.Common())[0]
	}
	if embedded, ok := owner.(*ssa.FieldAddr); ok && model.IsObjectMeta(embedded.Type()) {
		return embedded.X
	}
	return owner
}
