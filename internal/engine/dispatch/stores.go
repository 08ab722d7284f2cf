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
	if slices.Contains(x.fed, holderOf(ssax.Loaded(ssax.Unboxed(v)))) {
		return false
	}
	sources := x.sources(ssax.Unboxed(v))
	if len(sources) == 0 {
		sources = []ssa.Value{v}
	}
	return !slices.ContainsFunc(sources, func(source ssa.Value) bool { return !isNewStore(source, nil) })
}

// isNewStore reports whether v is an empty store, made here or by a callee. The callers end a recursion.
func isNewStore(v ssa.Value, callers []*ssa.Function) bool {
	made, ok := ssax.Unboxed(ssax.Stored(v)).(*ssa.Call)
	if !ok || FeedsAStore(made.Parent()) {
		return false
	}
	maker := made.Call.StaticCallee()
	if maker == nil || len(maker.Blocks) == 0 || slices.Contains(callers, maker) {
		return calls(made, model.MakesStore)
	}
	return !slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.Return](maker)), func(ret *ssa.Return) bool {
		return !isNewStore(ret.Results[0], append(callers, maker))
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

// fedBy returns the fields and variables that hold what fn gives to a watch.
func fedBy(fn *ssa.Function) (holders []types.Object) {
	if !FeedsAStore(fn) {
		return nil
	}
	var given []ssa.Value
	for call := range ssax.Instructions[*ssa.Call](fn) {
		if calls(call, model.FeedsStore) {
			given = append(given, call.Call.Args...)
		}
	}
	for store := range ssax.Instructions[*ssa.Store](fn) { // into its options
		given = append(given, store.Val)
	}
	for _, v := range given {
		if holder := holderOf(ssax.Loaded(ssax.Unboxed(v))); holder != nil {
			holders = append(holders, holder)
		}
	}
	return holders
}

func calls(call *ssa.Call, test func(*types.Func) bool) bool {
	callee := ssax.Callee(call.Common())
	return callee != nil && test(callee)
}
