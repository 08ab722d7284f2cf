package query

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// Keeps reports whether the function of the package around a position lets a cached
// object out of sight, or stores it in memory that it was given.
func (g *CallGraph) Keeps(pass *analysis.Pass, at trace.Position) bool {
	_, pos, ok := syntax.Find(pass, at)
	if !ok {
		return false
	}
	f := g.FlowAt(pos)
	return f == nil || slices.ContainsFunc(f.Gaps(), func(gap Gap) bool { return gap.Pending == nil }) ||
		slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool { return f.Values[param].Mentions((*heap.Root).LeadsToCache) })
}

// ReadsOnlyGivenCache reports whether the function is given each lister that it reads as a parameter of its
// own, and has no caller in sight. No other function of the package is then known to share that cache.
func (f *Flow) ReadsOnlyGivenCache(g *CallGraph) bool {
	readers := Readers{CallGraph: g}
	isGiven := func(v ssa.Value) bool {
		for {
			call, ok := v.(*ssa.Call)
			if !ok || !call.Call.IsInvoke() {
				break
			}
			v = call.Call.Value
		}
		if stored := storedIn(ssax.Loaded(v)); len(stored) == 1 {
			v = stored[0]
		}
		_, isParam := v.(*ssa.Parameter)
		return isParam && types.IsInterface(v.Type())
	}
	return len(g.Callers(f.SSA)) == 0 && f.SSA.Parent() == nil && !slices.ContainsFunc(Body(f.SSA), func(instr ssa.Instruction) bool {
		return g.Find([]ssa.Instruction{instr}, readers.Reads) != nil && !slices.ContainsFunc(operandsOf(instr), isGiven)
	})
}

// MayBeGivenReader reports whether the caller supplies a function that is called, or
// another object of type t, either of which may lead to the cache's object.
func (f *Flow) MayBeGivenReader(t types.Type) bool {
	return slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool { return e.Kind == timeline.Invoke }) ||
		t != nil && slices.ContainsFunc(f.SSA.Params, func(param *ssa.Parameter) bool {
			held := param.Type()
			if list, ok := held.Underlying().(interface{ Elem() types.Type }); ok && !ssax.Is[*types.Pointer](held) {
				held = list.Elem()
			}
			return types.Identical(held, types.NewPointer(t))
		})
}

// MayGetTwice reports whether a handler may get the object of the parameter at pos by another name too.
func (f *Flow) MayGetTwice(pos token.Pos) bool {
	params := f.SSA.Params
	own := params[slices.IndexFunc(params, func(param *ssa.Parameter) bool { return param.Pos() == pos })]
	return model.IsEvent(own.Type()) || slices.ContainsFunc(params, func(param *ssa.Parameter) bool {
		return param != own && types.Identical(param.Type(), own.Type()) && len(*param.Referrers()) > 0
	})
}

// PosOf returns where an instruction stands or, if SSA has made it up, where the next one does.
func PosOf(instr ssa.Instruction) token.Pos {
	block := instr.Block().Instrs
	for _, near := range block[slices.Index(block, instr):] {
		if near.Pos().IsValid() {
			return near.Pos()
		}
	}
	return instr.Parent().Pos()
}
