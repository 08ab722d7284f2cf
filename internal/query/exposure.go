package query

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Exposure returns the ways by which another package could enter the scene around pos: the
// names of the function and of its callers, and the kinds of meddling that would reach them.
func (p *Package) Exposure(pos token.Pos) (names, meddling []string) {
	p.Lock()
	defer p.Unlock()
	calls := NewCallGraph(p.Package)
	chain := slices.DeleteFunc(p.Sources(), func(fn *ssa.Function) bool {
		return fn.Syntax() == nil || pos < fn.Syntax().Pos() || fn.Syntax().End() <= pos
	})
	for i := 0; i < len(chain); i++ {
		for call := range ssax.Instructions[*ssa.Call](chain[i]) {
			if !call.Call.IsInvoke() {
				continue
			}
			if meddling = append(meddling, engine.WrapperOf(call.Call.Method)); model.PathOf(call.Call.Method.Pkg()) == model.ClientPackage {
				meddling = append(meddling, engine.Interceptor)
			}
		}
		if !isReconciler(chain[i]) {
			names = append(names, engine.NamesOf(chain[i])...)
		}
		for _, call := range calls.Callers(chain[i]) {
			if !slices.Contains(chain, call.Parent()) {
				chain = append(chain, call.Parent())
			}
		}
	}
	return names, meddling
}
