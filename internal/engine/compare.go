package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// compareFields records x.F == y.F where both are read with nothing in between,
// from one place or from the same field of two objects that a caller may give as one.
func (f *frame) compareFields(test *ssa.BinOp) {
	a, b := ssax.JustLoaded(test.X, test), ssax.JustLoaded(test.Y, test)
	if a == nil || b == nil || !f.value(a).Meets(f.value(b)) && !areAlikeInParams(f.value(a), f.value(b)) {
		return
	}
	operand := func(addr ssa.Value) timeline.Operand { return timeline.NewOperand(f.value(addr), nil) }
	f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Compare}, Subject: operand(a), Base: operand(b)})
}

func areAlikeInParams(a, b *heap.Value) bool {
	if len(a.Alternatives()) != 1 || len(b.Alternatives()) != 1 || ownerOf(a).Kind != heap.Param || ownerOf(b).Kind != heap.Param {
		return false
	}
	x, y := a.Targets()[0], b.Targets()[0]
	if x.Object() == nil || y.Object() == nil {
		return false
	}
	inX, _ := x.Below(x.Object())
	inY, _ := y.Below(y.Object())
	return slices.Equal(inX, inY)
}
