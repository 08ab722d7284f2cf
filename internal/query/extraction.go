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

// HasTwin reports whether a stretch changes the same field of an object that the caller may give as the same one.
func (x Extraction) HasTwin(from, to token.Pos) bool {
	isGiven := func(root *heap.Root) bool { return root.Kind == heap.Param }
	return slices.ContainsFunc(x.roots, isGiven) && len(x.eventsIn(from, to, func(e *timeline.Event) bool {
		return e.Kind == timeline.Write && isGiven(e.At.Root) && !x.has(e.At) && e.At.Through(access.Content, access.Meta) && x.overlaps(e.At)
	})) > 0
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

// IsUpdatedAfter reports whether the function's requests for the object, from a position on, are updates, of which there is one at least.
func (x Extraction) IsUpdatedAfter(from token.Pos) bool {
	requests := x.eventsIn(from, x.flow.SSA.Syntax().End(), func(e *timeline.Event) bool { return e.Kind == timeline.Request && x.isSubject(e) })
	return len(requests) > 0 && !slices.ContainsFunc(requests, func(e *timeline.Event) bool { return e.Verb == model.Patch })
}

// IsTemplate reports whether the object is copied for more than a base, or is built around a map that the function is given.
func (x Extraction) IsTemplate() bool {
	for store := range ssax.Instructions[*ssa.Store](x.flow.SSA) {
		if ssax.IsJSONMap(store.Val.Type()) && x.leadsTo(store.Addr) && x.flow.Values[store.Val].Mentions(outlivesCall) {
			return true
		}
	}
	return slices.ContainsFunc(x.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && x.isSubject(e) && !slices.Contains(x.Bases(), e)
	})
}

// MayHaveLiveParts reports whether the function, or a caller, takes a reference out of a JSON map, with no copy.
func (x Extraction) MayHaveLiveParts(g *CallGraph) bool {
	return g.Find(g.WithCallers(x.flow.SSA), func(instr ssa.Instruction) bool {
		if call, ok := instr.(*ssa.Call); ok {
			return model.ReturnsLivePart(ssax.Callee(call.Common()))
		}
		lookup, ok := instr.(*ssa.Lookup)
		return ok && ssax.IsJSONMap(lookup.X.Type())
	}) != nil
}

// NextReader returns the first instruction from a position on, and ahead of the object's
// next request, that may look at the field. It returns nil if there is none.
func (x Extraction) NextReader(from token.Pos) ssa.Instruction {
	to := x.flow.SSA.Syntax().End()
	for _, request := range x.eventsIn(from, to, func(e *timeline.Event) bool { return e.Kind == timeline.Request && x.isSubject(e) }) {
		to = min(to, PosOf(request.Site))
	}
	for call := range ssax.Instructions[ssa.CallInstruction](x.flow.SSA) {
		isLandmark := slices.ContainsFunc(x.flow.Landmarks, func(e *timeline.Event) bool { return e.Site == call && e.Inherited.Call == 0 })
		if PosOf(call) < from || PosOf(call) >= to || isLandmark {
			continue
		}
		operands := append([]ssa.Value{call.Common().Value}, call.Common().Args...)
		if slices.ContainsFunc(operands, x.leadsTo) && !x.isAboutOtherField(call.Common()) {
			return call
		}
	}
	return nil
}

// leadsTo reports whether v refers to the object, or is a closure, which may capture it.
func (x Extraction) leadsTo(v ssa.Value) bool {
	_, isClosure := ssax.Unboxed(v).(*ssa.MakeClosure)
	return isClosure || slices.ContainsFunc(rootsOf(x.flow.Values[v]), x.isOwn) ||
		slices.ContainsFunc(ssax.Listed(v), x.leadsTo)
}

// isAboutOtherField reports whether a call is a library's accessor of another field of the metadata.
func (x Extraction) isAboutOtherField(call *ssa.CallCommon) bool {
	callee := ssax.Callee(call)
	if callee == nil {
		return false
	}
	_, isAccessor := model.MetadataMethod(callee)
	return isAccessor && callee.Pkg() != nil && model.IsLibrary(callee.Pkg().Path()) &&
		!x.field.Overlaps(access.Field{access.Meta, access.Step(callee.Name()[len("Get"):])})
}

// IsOutOfSight reports whether the object goes where the engine cannot follow it, before a position.
func (x Extraction) IsOutOfSight(before token.Pos) bool {
	return len(x.eventsIn(token.NoPos, before, func(e *timeline.Event) bool {
		return (e.Kind == timeline.Escape || e.Kind == timeline.Write && !e.Manner.Visible()) && x.has(e.At)
	})) > 0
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

// MayBeShared reports whether the object comes from a package-level variable or a supplied
// function, or may come from a function that handles cached objects, however far up.
func (x Extraction) MayBeShared(g *CallGraph) bool {
	seen := map[*ssa.Function]bool{}
	var meetsCache func(*ssa.Function) bool
	meetsCache = func(fn *ssa.Function) bool {
		if seen[fn] {
			return false
		}
		seen[fn] = true
		f := g.FlowAt(fn.Pos())
		return f == nil || f.MeetsCache || fn.Parent() != nil && meetsCache(fn.Parent()) ||
			slices.ContainsFunc(g.Callers(fn), func(call ssa.CallInstruction) bool { return meetsCache(call.Parent()) })
	}
	return slices.ContainsFunc(x.roots, func(root *heap.Root) bool {
		return root.Kind == heap.Global || root.Kind == heap.Returned || root.Kind == heap.Param && meetsCache(x.flow.SSA)
	})
}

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
