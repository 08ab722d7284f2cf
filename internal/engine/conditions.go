package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A watcher is a frame as a cond.Memory: it tells which object a condition is
// about, and when the condition ends.
type watcher struct{ *frame }

// Object implements cond.Memory.
func (w watcher) Object(pointer ssa.Value) cond.Object { return w.objectOf(w.values[pointer]) }

// objectOf numbers an API object. A copy has the number of its original.
func (f *frame) objectOf(pointer *heap.Value) cond.Object {
	var candidates []*heap.Loc
	for _, target := range pointer.Targets() {
		if l := f.originalOf(target); !slices.Contains(candidates, l) {
			candidates = append(candidates, l)
		}
	}
	if len(candidates) == 0 || candidates[0].Step == access.Rest {
		return 0
	}
	i := slices.IndexFunc(f.objects, func(known []*heap.Loc) bool { return slices.Equal(known, candidates) })
	if i < 0 {
		i, f.objects = len(f.objects), append(f.objects, candidates)
	}
	return cond.Object(i + 1)
}

func (f *frame) originalOf(l *heap.Loc) *heap.Loc {
	for range len(f.copied) + 1 { // in a loop, an object may be its own copy
		if l.Step == access.Meta {
			l = l.Parent
		}
		source := f.copied[l.Root]
		if l != l.Root.Object() || source.Object() == nil {
			break
		}
		l = source.Object()
	}
	return l
}

// locationOf returns where a numbered object is, or nil for the unknown one.
func (f *frame) locationOf(object cond.Object) *heap.Loc {
	if object == 0 {
		return nil
	}
	return f.objects[object-1][0]
}

// IsGiven implements cond.Memory.
func (w watcher) IsGiven(object cond.Object) bool {
	l := w.locationOf(object)
	return len(w.objects[object-1]) == 1 && l.Root.Kind == heap.Param && !l.Through(access.Elem)
}

// setsDeletion reports whether the event may give its object another deletion
// timestamp. The reply to a save does not: a deletion would have made it conflict,
// or else the code is taken to go on with the object that it has tested.
func setsDeletion(e *timeline.Event) bool {
	return refetches(e) || e.Kind == timeline.Write && e.Manner.Visible() && e.At.Step == access.Deletion
}

func refetches(e *timeline.Event) bool { return e.Replies() && !e.Uncertain && e.Stores == 0 }

// DeletionChange implements cond.Memory.
func (w watcher) DeletionChange(object cond.Object, at ssa.Instruction) ssa.Instruction {
	isObject := func(l *heap.Loc) bool { return slices.Contains(w.objects[object-1], w.originalOf(l)) }
	for _, change := range slices.Backward(w.deletionChanges) {
		concerns := slices.ContainsFunc(change.Subject.Objects, isObject) || change.Kind == timeline.Write && isObject(change.At.Parent)
		if concerns && change.Site != at && w.layout.Leads(change.Site, at) {
			return change.Site
		}
	}
	return nil
}

// Changes implements cond.Memory.
func (w watcher) Changes(earlier, later ssa.Instruction) bool {
	if w.layout.Precedes(later, earlier) {
		earlier, later = later, earlier
	}
	reads := w.readBy(earlier)
	for instr := range w.layout.Between(earlier, later) {
		if slices.ContainsFunc(w.sites[instr].events, func(e *timeline.Event) bool {
			if refetches(e) {
				return slices.ContainsFunc(e.Subject.Objects, reads)
			}
			return e.Kind == timeline.Write && e.Manner.Visible() && reads(e.At)
		}) {
			return true
		}
	}
	return false
}

// readBy returns a test for the locations that a load or a call may depend on.
func (f *frame) readBy(instr ssa.Instruction) func(*heap.Loc) bool {
	call, isCall := instr.(*ssa.Call)
	if !isCall {
		return overlapsAny(f.values[ssax.Loaded(instr.(ssa.Value))].Targets())
	}
	var recorded []*heap.Loc
	for _, e := range f.sites[instr].events {
		if e.Kind == timeline.Read {
			recorded = append(recorded, e.At)
		}
	}
	isRecorded := overlapsAny(recorded)
	if callee := ssax.Callee(call.Common()); callee == nil || model.ListsItsReads(callee) {
		return isRecorded
	}
	// Reads are recorded of a spec and a status. The rest of an argument may all be read.
	return func(l *heap.Loc) bool {
		return isRecorded(l) || slices.ContainsFunc(ssax.Operands(call.Common()), func(arg ssa.Value) bool {
			field, ok := timeline.NewOperand(f.values[arg], f.state.Deref(f.values[arg])).FieldOf(l)
			return ok && !field.IsSpec() && field.Part() != access.Status
		})
	}
}

func overlapsAny(locs []*heap.Loc) func(*heap.Loc) bool {
	return func(written *heap.Loc) bool {
		if written.Step == access.Rest {
			written = written.Parent
		}
		return slices.ContainsFunc(locs, func(l *heap.Loc) bool {
			return l.Within(written) || written.Within(l) && written.Storage() == l.Storage()
		})
	}
}
