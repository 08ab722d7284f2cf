package engine

import (
	"go/types"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

var decodes = timeline.Detail{Manner: timeline.Decodes}

func (m *modelled) decode(effect model.Decodes) {
	into := m.source(effect.Into)
	if !effect.OnTop || isUnstructured(into) {
		m.overwrite(into, m.renew(heap.Unknown), decodes)
		return
	}
	m.decodeOnTop(into)
	if operand := m.operandOf(effect.Into); operand != nil {
		m.decodeFields(m.state.Deref(into), ssax.Indirect(ssax.Unboxed(operand).Type()))
	}
}

func (m *modelled) decodeOnTop(pointer *heap.Value) {
	m.write(pointer, decodes)
	m.write(beyond(m.state.Deref(pointer)), decodes)
}

// decodeFields writes through the pointers and maps that the program has put in a value of type t.
func (m *modelled) decodeFields(v *heap.Value, t types.Type) {
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		m.decodeOnTop(v)
	case *types.Map:
		m.write(v.Address(access.Elem), decodes)
	case *types.Struct:
		for i := range under.NumFields() {
			if step := access.Step(under.Field(i).Name()); v.Assigns(access.Path{step}) && model.IsEncoded(under, i) {
				m.decodeFields(v.Field(step), under.Field(i).Type())
			}
		}
	}
}
