package dispatch

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// IsPrivateStore reports whether v is a store that the package makes and that
// no informer feeds.
func (x *Index) IsPrivateStore(v ssa.Value) bool {
	sources := x.sources(ssax.Unboxed(v))
	if len(sources) == 0 {
		sources = []ssa.Value{v}
	}
	return !slices.ContainsFunc(sources, func(source ssa.Value) bool {
		made, ok := ssax.Unboxed(ssax.Stored(source)).(*ssa.Call)
		return !ok || !calls(made, model.MakesStore) || FeedsAStore(made.Parent())
	})
}

// FeedsAStore reports whether fn has a watch fill a store.
func FeedsAStore(fn *ssa.Function) bool {
	for call := range ssax.Instructions[*ssa.Call](fn) {
		if calls(call, model.FeedsStore) {
			return true
		}
	}
	return false
}

func calls(call *ssa.Call, test func(*types.Func) bool) bool {
	callee := ssax.Callee(call.Common())
	return callee != nil && test(callee)
}
