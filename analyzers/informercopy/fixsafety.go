package informercopy

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query"
)

// A risk ranks the copies that could end one finding.
type risk int

const (
	safe     risk = iota
	doubtful      // someone may count on the change reaching the cache
	partial       // the function itself goes on to use the original
	harmful       // or useless; it is not offered
)

// A verdict is a risk, with what must be assumed to take it.
type verdict struct {
	risk    risk
	assumes string
}

// A cut is a copy as the engine is asked about it.
type cut struct {
	at       token.Pos
	source   token.Pos  // the parameter that gives the object, if no read does
	copied   types.Type // whose DeepCopy is called, if that is known
	upstream bool       // see query.Split
}

// A judge decides whether a copy hides a change from anyone but the cache.
type judge struct {
	bug
	pass    *analysis.Pass
	calls   *query.CallGraph
	objects []*heap.Loc // that the statement changes
}

func (j judge) weigh(c cut) verdict {
	f := j.calls.FlowAt(c.at)
	roots := j.rootsIn(f, c)
	if len(roots) == 0 {
		return verdict{doubtful, "that nothing else holds the cached object"}
	}
	split := f.Split(c.at, roots, c.upstream)
	if split.AddressUse() != nil || j.staysShared(c) {
		return verdict{risk: harmful}
	}
	if strays := split.Strays(); len(strays) > 0 {
		return verdict{partial, "that " + j.where(strays[0]) + " need not see the change through the original"}
	}
	if assumes := cmp.Or(j.holders(split, roots), j.readers(split, roots, c), j.copier(c)); assumes != "" {
		return verdict{doubtful, assumes}
	}
	return verdict{}
}

// rootsIn returns the objects as the function with the copy knows them. The finding
// may come from the function around it.
func (j judge) rootsIn(f *query.Flow, c cut) []*heap.Root {
	if f == nil {
		return nil
	}
	if c.source.IsValid() {
		if i := slices.IndexFunc(f.SSA.Params, func(param *ssa.Parameter) bool { return param.Pos() == c.source }); i >= 0 {
			return timeline.Operand{Content: f.Values[f.SSA.Params[i]]}.Roots()
		}
		return nil
	}
	var roots []*heap.Root
	for _, e := range f.Events {
		if at := e.CacheTarget(); at != nil && !slices.Contains(roots, at.Root) &&
			slices.ContainsFunc(j.objects, func(object *heap.Loc) bool { return sameWay(object.Root.Origin, at.Root.Origin) }) {
			roots = append(roots, at.Root)
		}
	}
	return roots
}

// staysShared reports whether the type's DeepCopy leaves something shared that is written.
func (j judge) staysShared(c cut) bool {
	return c.copied != nil && slices.ContainsFunc(j.flow.Events, func(e *timeline.Event) bool {
		at := e.CacheTarget()
		return at != nil && at.Root == j.at.Root && j.calls.CopyShares(c.copied, at)
	})
}

func (j judge) copier(c cut) string {
	if c.copied != nil && j.calls.CopyMayOmit(c.copied) {
		return "that DeepCopy leaves out no field"
	}
	return ""
}

// holders says what to assume if the object is kept somewhere, or goes out of sight.
func (j judge) holders(split *query.Split, roots []*heap.Root) string {
	for _, e := range split.Events {
		if e.Kind == timeline.Escape && slices.Contains(roots, e.At.Root) {
			return "that the code which gets the object at " + fix.Where(e.Chain.Position, j.statement.Position) + " does not need the cache's own"
		}
	}
	if split.IsKept() {
		return "that the original, which is kept elsewhere, need not show the change"
	}
	for _, root := range roots {
		for hop := root.Origin; hop != nil && hop.Next != nil; hop = hop.Next {
			if j.calls.Keeps(j.pass, hop.Next.Position) {
				return "that the original, which " + hop.Next.Function + " also keeps, need not show the change"
			}
		}
	}
	return ""
}

// readers says what to assume if other code may find the change in the cache. Once
// it is saved every reader gets it from the server, so only what follows at once counts.
func (j judge) readers(split *query.Split, roots []*heap.Root, c cut) string {
	isSaved := split.IsSaved(j.calls)
	readers := query.Readers{CallGraph: j.calls, Type: j.objectType(c)}
	if c.source.IsValid() {
		if !isSaved {
			return "that no other handler or reader of the cache relies on the change, which is not saved"
		}
		if split.MayGetTwice(c.source) || len(j.calls.Callers(split.SSA)) > 0 {
			return "that nothing else which gets this event needs to see the change"
		}
	}
	sequel := query.Sequel{Readers: readers, SkipRetries: isSaved}
	for _, write := range split.Writes {
		if other := sequel.After(split.Flow, write.Site, roots); other != nil {
			return "that " + j.where(other) + " does not expect the change in the cache"
		}
	}
	if !isSaved && split.MayBeGivenReader(readers.Type) {
		return "that nothing which the caller supplies relies on the change, which is not saved"
	}
	if !isSaved && !split.ReadsOnlyGivenCache(j.calls) {
		if other := readers.Anywhere(); other != nil {
			return "that no reader of the cache, such as " + j.where(other) + ", relies on the change, which is not saved"
		}
	}
	return ""
}

func (j judge) objectType(c cut) types.Type {
	if t := j.at.Root.Object().Type; t != nil || c.copied == nil {
		return t
	}
	return ssax.Indirect(c.copied)
}

func (j judge) where(instr ssa.Instruction) string {
	return fix.Where(trace.PositionOf(j.pass.Fset, query.PosOf(instr)), j.statement.Position)
}
