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
	"github.com/aliaslint/aliaslint/internal/model/access"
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
	isClone  bool       // of one map or slice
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
	scene := j.calls.SceneOfCacheReader(f)
	v.doubts.If(c.source.IsValid() || !j.isNotLookedFor(scene, split) || j.hasOtherReader(scene, split), "that no later read of the cache expects the change")
	v.doubts.If(!c.isClone && (c.copied == nil || c.isBoxed || !j.calls.CopiesFaithfully(c.copied)),
		"that DeepCopy returns all of the object, and meets only JSON values")
	v.doubts.IfOpen(scene, "keeps the original or finds the change in it")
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

// hasOtherReader reports whether another function, which may be given the same lister, reads a changed field.
func (j judge) hasOtherReader(scene *query.Scene, split *query.Split) bool {
	kind := scene.CacheReads[0].Call.Signature().Results().At(0).Type()
	return slices.ContainsFunc(j.calls.Sources(), func(other *ssa.Function) bool {
		return other != scene.SSA && slices.ContainsFunc(split.Writes, func(write *timeline.Event) bool {
			return j.calls.ReadsAsCached(other, kind, query.FieldAt(write.At))
		})
	})
}

// isNotLookedFor reports whether the function is the one reader of its cache, and its next round does the same whether
// or not it finds the change there. That is so if it always saves the same fields, which it never reads, or only sorts lists before it reads them.
func (j judge) isNotLookedFor(scene *query.Scene, split *query.Split) bool {
	if scene.IsGiven || len(scene.CacheReads) != 1 || scene.ShowsCache() || scene.Branches {
		return false
	}
	if len(scene.Saves) == 0 {
		return !slices.ContainsFunc(split.Writes, func(write *timeline.Event) bool { return !sortsFirst(scene, write) })
	}
	save := scene.Saves[0]
	return len(scene.Saves) == 1 && save.Verb == model.Update && !save.Replies() && !slices.ContainsFunc(split.Writes, func(write *timeline.Event) bool {
		field, isSent := save.Subject.FieldOf(write.At)
		isSamePlace := write.Key.Text != "" || write.Manner.Replaces() && !slices.Contains(field, access.Elem)
		return !isSent || !isSamePlace || field.Part()&save.Stores == 0 || !split.Inevitably(write, save) || scene.Reads(field.Overlaps)
	})
}

func sortsFirst(scene *query.Scene, write *timeline.Event) bool {
	call, isCall := write.Site.(*ssa.Call)
	isSort := isCall && write.Inherited.Call == 0 && model.SortsByValue(ssax.Callee(call.Common()))
	return isSort && scene.PrecedesReads(call, query.FieldAt(write.At).Overlaps)
}

func (j judge) where(instr ssa.Instruction) string {
	return fix.Where(trace.PositionOf(j.pass.Fset, query.PosOf(instr)), j.statement.Position)
}
