package cond

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// IsUnsaved reports whether every way into block has found that the object lacks
// a field that the server always sets, so that it cannot come from a cache.
func (t *Table) IsUnsaved(object ssa.Value, block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(t.unsaved[object], func(l Literal) bool { return t.Holds(block, l) })
}

// noteUnsaved looks for tests such as obj.ResourceVersion == "".
func (t *Table) noteUnsaved() {
	for test := range ssax.Instructions[*ssa.BinOp](t.fn) {
		if test.Op != token.EQL && test.Op != token.NEQ || !ssax.IsZero(test.Y) {
			continue
		}
		if object := ownerOfServerField(test.X); object != nil {
			t.unsaved[object] = append(t.unsaved[object], t.Of(test).When(test.Op == token.EQL))
		}
	}
}

func ownerOfServerField(v ssa.Value) ssa.Value {
	var owner ssa.Value
	if field, ok := ssax.Loaded(v).(*ssa.FieldAddr); ok && model.IsSetByServer(ssax.FieldOf(field)) {
		owner = field.X
	} else if call, ok := v.(*ssa.Call); ok && ssax.Callee(call.Common()) != nil && model.IsSetByServer(ssax.Callee(call.Common())) {
		owner = ssax.Operands(call.Common())[0]
	}
	if embedded, ok := owner.(*ssa.FieldAddr); ok {
		return embedded.X
	}
	return owner
}
