package informercopy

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
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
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
	risk   risk
	doubts fix.Doubts
}

// A cut is a copy as the engine is asked about it.
type cut struct {
	at       token.Pos
	source   token.Pos  // the parameter that gives the object, if no read does
	copied   types.Type // whose DeepCopy is called, if that is known
	upstream bool       // see query.Split
	isBoxed  bool       // DeepCopyObject takes the copy
	// write, if set, may not go by the variable that gets the copy, which has these values.
	write    *trace.Chain
	variable []ssa.Value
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
	if len(roots) == 0 && c.write != nil {
		return verdict{risk: harmful}
	}
	if len(roots) == 0 {
		return verdict{doubtful, fix.Doubts{"that nothing else holds the cached object"}}
	}
	split := f.Split(c.at, roots, c.upstream)
	if split.AddressUse() != nil || j.staysShared(c) || c.misses(split) {
		return verdict{risk: harmful}
	}
	var v verdict
	if strays := split.Strays(); len(strays) > 0 {
		v.risk = partial
		v.doubts.Add("that %s need not see the change through the original", j.where(strays[0]))
	}
	j.weighHolders(&v.doubts, split, roots)
	j.weighReaders(&v.doubts, split, roots, c)
	j.weighCopier(&v.doubts, split, c)
	if len(v.doubts) > 0 {
		v.risk = max(v.risk, doubtful)
	}
	return v
}

// misses reports whether the write would still go to the original.
func (c cut) misses(split *query.Split) bool {
	return c.write != nil && !slices.ContainsFunc(split.Writes, func(write *timeline.Event) bool {
		return write.Chain.Reaches(c.write.Position) && split.GoesBy(write, c.variable)
	})
}

// rootsIn returns the objects as the function with the copy knows them. The finding
// may come from the function around it.
func (j judge) rootsIn(f *query.Flow, c cut) []*heap.Root {
	if f == nil {
		return nil
	}
	if c.source.IsValid() {
		return f.Given(c.source)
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

// weighCopier asks whether the copy is as good as its original.
func (j judge) weighCopier(doubts *fix.Doubts, split *query.Split, c cut) {
	doubts.If(c.copied != nil && j.calls.CopyMayOmit(c.copied), "that DeepCopy leaves out no field")
	doubts.If((c.copied == nil && c.isBoxed || c.copied != nil && model.IsUnstructured(c.copied)) && j.calls.StoresNonJSON(),
		"that the object holds only JSON values, as DeepCopy panics on others")
	// A struct that embeds an object gets its DeepCopyObject, which returns the inner object alone.
	doubts.If(c.isBoxed && (embedsAnObject(j.pass.Pkg) || slices.ContainsFunc(split.AssertedTypes(), func(t types.Type) bool {
		return !fix.HasDeepCopy(t) && !model.IsObjectInterface(t) && !model.IsRuntimeObject(t) && !model.IsMetadataInterface(t)
	})), "that DeepCopyObject returns the same type")
}

// embedsAnObject reports whether a type of the package has its DeepCopyObject from an embedded struct.
func embedsAnObject(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Scope().Names(), func(name string) bool {
		declared, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok {
			return false
		}
		_, path, _ := types.LookupFieldOrMethod(declared.Type(), true, pkg, "DeepCopyObject")
		return len(path) > 1
	})
}

// weighHolders asks whether the object is kept somewhere, or goes out of sight.
func (j judge) weighHolders(doubts *fix.Doubts, split *query.Split, roots []*heap.Root) {
	if i := slices.IndexFunc(split.Events, func(e *timeline.Event) bool {
		return e.Kind == timeline.Escape && slices.Contains(roots, e.At.Root)
	}); i >= 0 {
		doubts.Add("that the code which gets the object at %s does not need the cache's own", fix.Where(split.Events[i].Chain.Position, j.statement.Position))
	}
	doubts.If(split.IsKept(), "that the original, which is kept elsewhere, need not show the change")
	for _, root := range roots {
		for hop := root.Origin; hop != nil && hop.Next != nil; hop = hop.Next {
			doubts.If(j.calls.Keeps(j.pass, hop.Next.Position), "that the original, which %s also keeps, need not show the change", hop.Next.Function)
		}
	}
}

// weighReaders asks whether other code may find the change in the cache. Once it
// is saved every reader gets it from the server, so only what follows at once counts.
func (j judge) weighReaders(doubts *fix.Doubts, split *query.Split, roots []*heap.Root, c cut) {
	isSaved, isHandler := split.IsSaved(), c.source.IsValid()
	if isHandler && !isSaved {
		doubts.Add("that no other handler or reader of the cache relies on the change, which is not saved")
		return
	}
	doubts.If(isHandler && (split.MayGetTwice(c.source) || !j.calls.IsOnlyHandler(split.SSA)), "that nothing else which gets this event needs to see the change")
	doubts.If(split.MayBeListedTwice(), "that the list holds no object twice")
	doubts.If(j.calls.IsUnderLock(split.SSA), "that no other worker looks for the change under the lock")
	readers := query.Readers{CallGraph: j.calls, Type: j.objectType(c)}
	sequel := query.Sequel{Readers: readers, SkipRetries: isSaved}
	for _, write := range split.Writes {
		if other := sequel.After(split.Flow, write.Site, roots); other != nil {
			doubts.Add("that no later read of the cache, as at %s, expects the change", j.where(other))
			break
		}
	}
	if isSaved {
		return
	}
	doubts.If(split.MayBeGivenReader(readers.Type), "that nothing which the caller supplies relies on the change, which is not saved")
	if other := readers.Anywhere(); other != nil && !split.ReadsOnlyGivenCache(j.calls) {
		doubts.Add("that no reader of the cache, such as %s, relies on the change, which is not saved", j.where(other))
	}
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
