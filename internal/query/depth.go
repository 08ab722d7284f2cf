package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// CopyShares reports whether a DeepCopy of a t may still share the memory at l with its original.
func (g *CallGraph) CopyShares(t types.Type, l *heap.Loc) bool {
	written := l.Path()
	return slices.ContainsFunc(g.LeftShared(t), func(shared access.Path) bool {
		if len(shared) == 0 {
			return true
		}
		shared = shared[1:].Then(access.Deref)
		for start := range written {
			rest := written[start:]
			n := min(len(rest), len(shared))
			if slices.Equal(rest[:n], shared[:n]) && n == len(shared) || n > 1 && rest[n-1] == access.Rest && slices.Equal(rest[:n-1], shared[:n-1]) {
				return true
			}
		}
		return false
	})
}

// DeclaresCopier reports whether the package itself has the DeepCopy method of t.
func (g *CallGraph) DeclaresCopier(t types.Type) bool { return g.copierOf(ssax.Indirect(t)) != nil }

func (g *CallGraph) copierOf(t types.Type) *ssa.Function {
	for _, fn := range g.Sources() {
		if fn.Name() == "DeepCopy" && fn.Signature.Recv() != nil && types.Identical(ssax.Indirect(fn.Signature.Recv().Type()), t) {
			return fn
		}
	}
	return nil
}

// CopyMayOmit reports whether the package has a DeepCopy method for a struct t that
// fills in its result field by field, and so may have forgotten one.
func (g *CallGraph) CopyMayOmit(t types.Type) bool {
	t = ssax.Indirect(t)
	return g.DeclaresCopier(t) && ssax.Is[*types.Struct](t) && g.Find(Body(g.copierOf(t)), func(instr ssa.Instruction) bool {
		load, ok := instr.(*ssa.UnOp)
		return ok && types.Identical(load.Type(), t)
	}) == nil
}

// CopyMayMiss reports whether a DeepCopy of a t may be no true copy at one of the changed
// fields, because it shares or forgets something. The fields are given from t's own start.
func (g *CallGraph) CopyMayMiss(t types.Type, fields []access.Field) bool {
	return g.CopyMayOmit(t) || slices.ContainsFunc(g.LeftShared(t), func(shared access.Path) bool {
		return slices.ContainsFunc(fields, access.FieldOf(shared).Overlaps)
	})
}
