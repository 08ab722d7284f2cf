package engine

import (
	"go/types"

	"github.com/aliaslint/aliaslint/internal/engine/dispatch"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// isExempt reports whether the model's row does not hold for this receiver.
func (f *frame) isExempt(method *types.Func, c call) bool {
	receiver := c.operand(0)
	if receiver == nil {
		return false
	}
	isMadeByCallee := timeline.HasOption(c.arg(0), model.PrivateStore) && len(c.arg(0).Terms) == 1 && !dispatch.FeedsAStore(f.fn)
	return model.ReadsStore(method) && (isMadeByCallee || f.index.IsPrivateStore(receiver))
}

// makesPrivateStore reports whether fn, which may be nil, returns a store that no watch fills.
func (f *frame) makesPrivateStore(fn *types.Func) bool {
	return fn != nil && model.MakesStore(fn) && !dispatch.FeedsAStore(f.fn)
}
