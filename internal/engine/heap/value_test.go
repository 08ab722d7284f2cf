package heap

import (
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

func TestValueThatHoldsItselfStaysSmall(t *testing.T) {
	var space Space
	v := space.Add(Root{Kind: Param}).Value()
	var grown *Value
	for range bound.ValueNesting {
		grown = v
		for _, step := range []access.Step{"Left", "Middle", "Right"} {
			grown = grown.With(step, v)
		}
		v = Join(v, grown)
	}
	parts := 0
	for range v.Parts() {
		parts++
	}
	if parts > bound.ValueFields+1 || v.nesting < 3 {
		t.Errorf("the value has %d parts, nested %d deep; want at most %d, and the outer ones kept", parts, v.nesting, bound.ValueFields+1)
	}
	if Join(v, grown) != v {
		t.Error("joining the same value again adds something, so a loop would not end")
	}
}
