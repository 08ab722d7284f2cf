package query

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model"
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

// CopiesFaithfully reports whether the DeepCopy of a t is known to equal its original, and to share nothing with it. That
// of an interface may return another type, and that of an Unstructured panics on an int.
func (g *CallGraph) CopiesFaithfully(t types.Type) bool {
	return !types.IsInterface(t) && !model.IsUnstructured(t) && len(g.LeftShared(t)) == 0 && !g.CopyMayOmit(t)
}
