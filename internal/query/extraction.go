package query

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// An Extraction is a call of a getter that returns a copy of one field of an Unstructured.
type Extraction struct {
	flow  *Flow
	call  *ssa.Call
	roots []*heap.Root // of the object
	field access.Field
}

// ExtractionAt returns the function's own call of a getter whose parenthesis is at pos.
func (f *Flow) ExtractionAt(pos token.Pos) (Extraction, bool) {
	for call := range ssax.Instructions[*ssa.Call](f.SSA) {
		if getter := ssax.Callee(call.Common()); call.Pos() == pos && getter != nil {
			return f.extraction(call), true
		}
	}
	return Extraction{}, false
}

func (f *Flow) extraction(call *ssa.Call) Extraction {
	getter, operands := ssax.Callee(call.Common()), ssax.Operands(call.Common())
	x := Extraction{flow: f, call: call, roots: rootsOf(f.Values[operands[0]])}
	if model.NestedSetter(getter) == "" {
		x.field = access.Field{access.Meta, access.Step(strings.TrimPrefix(getter.Name(), "Get"))}
		return x
	}
	// After a reply, the content has another root than the object that holds it.
	x.roots = append(x.roots, rootsOf(f.Values[ssax.Loaded(operands[0])])...)
	var keys access.Path
	for _, key := range ssax.Listed(operands[len(operands)-1]) {
		text, _ := ssax.Text(key)
		keys = append(keys, cmp.Or(access.Step(text), access.Elem))
	}
	x.field = access.FieldOf(keys)
	return x
}

func (x Extraction) has(l *heap.Loc) bool { return slices.Contains(x.roots, l.Root) }

func (x Extraction) isSubject(e *timeline.Event) bool {
	return slices.ContainsFunc(e.Subject.Roots(), x.isOwn)
}

// isOwn also accepts a reply that has been decoded into the object.
func (x Extraction) isOwn(root *heap.Root) bool {
	return slices.Contains(x.roots, root) || slices.ContainsFunc(x.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.At.Root == root && slices.ContainsFunc(e.Subject.Objects, x.has)
	})
}

func (x Extraction) eventsIn(from, to token.Pos, test func(*timeline.Event) bool) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(x.flow.Events), func(e *timeline.Event) bool {
		return PosOf(e.Site) < from || PosOf(e.Site) >= to || !test(e)
	})
}

// Overwrites returns the writes and the replies that may change the field in a stretch of the source.
func (x Extraction) Overwrites(from, to token.Pos) []*timeline.Event {
	return x.eventsIn(from, to, func(e *timeline.Event) bool {
		if e.Replies() {
			return x.isSubject(e)
		}
		return e.Kind == timeline.Write && e.Manner.Visible() && x.isOwn(e.At.Root) && x.overlaps(e.At)
	})
}

func (x Extraction) overlaps(l *heap.Loc) bool {
	path := l.Path()
	if i := slices.IndexFunc(path, func(step access.Step) bool { return step == access.Content || step == access.IfUnstructured }); i >= 0 {
		path = path[i+1:]
	}
	return access.FieldOf(path).Overlaps(x.field)
}

// HasRival reports whether another copy of the field is taken before the write and
// changed after this copy is taken. Setting one of the two back would undo the other.
func (x Extraction) HasRival(write *timeline.Event) bool {
	f := x.flow
	return slices.ContainsFunc(f.Events, func(e *timeline.Event) bool {
		if e.Kind != timeline.Write || e.At.Root.Kind != heap.Extracted || e.At.Root == write.At.Root || !f.Layout.Leads(x.call, e.Site) {
			return false
		}
		return slices.ContainsFunc(Body(f.SSA), func(instr ssa.Instruction) bool {
			call, ok := instr.(*ssa.Call)
			if !ok || ssax.Callee(call.Common()) == nil || len(ssax.Operands(call.Common())) == 0 ||
				!slices.Contains(rootsOf(f.Values[ssax.Result(call, 0)]), e.At.Root) || !f.Layout.Leads(call, write.Site) {
				return false
			}
			other := f.extraction(call)
			return slices.ContainsFunc(other.roots, x.isOwn) && other.field.Overlaps(x.field)
		})
	})
}

// IsUsedIn reports whether a stretch sends, copies or compares the object, or lets it out of sight.
func (x Extraction) IsUsedIn(from, to token.Pos) bool {
	return len(x.eventsIn(from, to, func(e *timeline.Event) bool { return x.isSubject(e) || e.Kind == timeline.Escape && x.has(e.At) })) > 0
}

// IsSentIn reports whether a stretch has a request for the object.
func (x Extraction) IsSentIn(from, to token.Pos) bool {
	return len(x.eventsIn(from, to, func(e *timeline.Event) bool { return e.Kind == timeline.Request && x.isSubject(e) })) > 0
}

// IsOnlyUpdated reports whether the getter is all that reads or copies the object in a scene, and
// the one request that follows a write to its copy is an Update that stores the field.
func (x Extraction) IsOnlyUpdated(s *Scene, write *timeline.Event) bool {
	if len(s.Saves) != 1 || len(s.Certain(timeline.Snapshot)) > 0 {
		return false
	}
	save := s.Saves[0]
	return save.Verb == model.Update && x.isSubject(save) && x.field.Part()&save.Stores == x.field.Part() && s.Before(write, save) &&
		!slices.ContainsFunc(s.reads, func(r read) bool { return r.site != x.call && !model.IsName(r.field) })
}

// Bases returns the snapshots of the object that a patch has as its base, or that are compared.
func (x Extraction) Bases() []*timeline.Event {
	var bases []*timeline.Event
	for _, use := range x.flow.Landmarks {
		snapshots := x.flow.Snapshots(&use.Base, use)
		if use.Kind == timeline.Compare {
			snapshots = append(snapshots, x.flow.Snapshots(&use.Subject, use)...)
		}
		bases = append(bases, slices.DeleteFunc(snapshots, func(e *timeline.Event) bool { return !x.isSubject(e) })...)
	}
	return bases
}

// MayBeCached reports whether the object is a cache's, here or at a call in sight.
func (x Extraction) MayBeCached(g *CallGraph) bool {
	return slices.ContainsFunc(x.roots, func(root *heap.Root) bool {
		return root.Kind == heap.Cached || root.Kind == heap.Param && slices.ContainsFunc(g.Callers(x.flow.SSA), func(call ssa.CallInstruction) bool {
			caller, operands := g.FlowAt(PosOf(call)), ssax.Operands(call.Common())
			return caller != nil && root.Index < len(operands) && caller.Values[operands[root.Index]].Mentions(isCached)
		})
	})
}

func isCached(root *heap.Root) bool { return root.Kind == heap.Cached }

// PrecedesCallersBase reports whether the object is a parameter, and a caller in sight takes the base of a patch after the call.
func (x Extraction) PrecedesCallersBase(g *CallGraph) bool {
	seen := map[ssa.CallInstruction]bool{}
	var precedes func(ssa.CallInstruction) bool
	precedes = func(call ssa.CallInstruction) bool {
		caller := g.FlowAt(PosOf(call))
		if seen[call] || caller == nil || caller.SSA != call.Parent() {
			return false
		}
		seen[call] = true
		return slices.ContainsFunc(caller.Landmarks, func(use *timeline.Event) bool {
			return slices.ContainsFunc(caller.Snapshots(&use.Base, use), func(base *timeline.Event) bool { return caller.Layout.Leads(call, base.Site) })
		}) || slices.ContainsFunc(g.Callers(call.Parent()), precedes)
	}
	return slices.ContainsFunc(x.roots, func(root *heap.Root) bool { return root.Kind == heap.Param }) && slices.ContainsFunc(g.Callers(x.flow.SSA), precedes)
}
