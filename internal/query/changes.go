package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Change is a write, or a read, seen as one to a field of an API object.
type Change struct {
	*timeline.Event
	Field access.Field
	// Via is the snapshot that brought the change into the object, if it was
	// made to an original.
	Via *timeline.Event
}

// IsSure reports whether the change is known to happen, at a known time.
func (c Change) IsSure() bool { return c.Manner.Visible() && !c.Uncertain }

// SetsValue reports whether the change surely gives the spec, the status or the
// user's metadata a value of the program's own: not an empty container, and not
// what the server has just sent.
func (c Change) SetsValue() bool {
	part := c.Field.Part()
	return c.IsSure() && c.Manner != timeline.Prepares && c.Manner != timeline.Echoes &&
		(part == access.Metadata || part == access.Spec || part == access.Status)
}

// IsDefault reports whether the change only fills an empty field, or is made by a defaulting method.
func (c Change) IsDefault() bool { return c.IfEmpty || c.InDefaulter }

// MakesMissingMap reports whether the change gives an object of type t, which may be nil, an empty map where it has none.
func (c Change) MakesMissingMap(t types.Type) bool {
	return c.Manner == timeline.Prepares && c.IfEmpty && model.IsMap(t, c.Field)
}

// IsTransientIn reports whether the change is to a field of the operand that is never encoded.
func (c Change) IsTransientIn(operand *timeline.Operand) bool {
	return operand.Object() != nil && model.IsTransient(operand.Object().Type, c.Field)
}

// LeadsToSave reports whether the branches of some function tie a save of the object to the change.
func (c Change) LeadsToSave() bool { return c.Steers || c.BesideSave }

// Supersedes reports whether c may write over all that an earlier change wrote.
func (c Change) Supersedes(earlier Change) bool {
	if !c.Manner.Visible() || c.Manner == timeline.Prepares {
		return false
	}
	if earlier.Status == model.True && c.Status == model.NotTrue {
		return false // that is for a failure, and nothing else tells of success
	}
	own, other := c.Field.Collection(), earlier.Field.Collection()
	if own.Contains(other) && other.Contains(own) && c.Key.Text != "" && earlier.Key.Text != "" {
		return c.Key == earlier.Key
	}
	return c.Field.Contains(earlier.Field) || (earlier.Manner == timeline.Alters || !earlier.Manner.Visible()) && earlier.Field.Contains(c.Field)
}

// Holds reports whether the change is one of the changes.
func Holds(changes []Change, change Change) bool {
	return slices.ContainsFunc(changes, func(other Change) bool { return other.Event == change.Event })
}

type moment struct {
	operand *timeline.Operand
	at      *timeline.Event
}

// Pending returns the changes that an operand of the landmark at may hold and
// that no reply has overwritten, those it was copied with included.
// The caller must not change the list.
func (f *Flow) Pending(operand *timeline.Operand, at *timeline.Event) []Change {
	changes, ok := f.changes[moment{operand, at}]
	if ok {
		return changes
	}
	for _, write := range f.Touching(operand, timeline.Write) {
		if f.Directly(write.Event, at, operand) && f.sameRound(write.Event, at, operand) {
			changes = append(changes, write)
		}
	}
	changes = f.withRestored(changes, at)
	own := changes
	for _, snapshot := range f.Snapshots(operand, at) {
		for _, change := range f.Pending(&snapshot.Subject, snapshot) {
			change.Via = snapshot
			if i := slices.IndexFunc(changes, func(other Change) bool { return other.Event == change.Event }); i >= 0 {
				if snapshot.Shallow {
					changes[i] = change
				}
			} else if !slices.ContainsFunc(own, func(later Change) bool { return f.overwrites(later, change, at) }) {
				changes = append(changes, change)
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return a.Node().Rank() - b.Node().Rank() })
	f.changes[moment{operand, at}] = changes
	return changes
}

// withRestored adds the changes that a reply has overwritten, and that one of the writes puts back.
func (f *Flow) withRestored(writes []Change, at *timeline.Event) []Change {
	changes := writes
	for _, restore := range writes {
		if restore.Stored == nil {
			continue
		}
		for _, request := range f.Landmarks {
			if request.Node().Rank() >= restore.Node().Rank() || request == at || !f.Undoes(restore, request) {
				continue
			}
			for _, change := range f.Pending(&request.Subject, request) {
				if restore.Field.Contains(change.Field) && !Holds(changes, change) && !f.Sends(request, change) {
					changes = append(slices.Clip(changes), change)
				}
			}
		}
	}
	return changes
}

// Undoes reports whether a write puts back what its field held when a request was made.
func (f *Flow) Undoes(restore Change, request *timeline.Event) bool {
	if !request.Replies() || request.Uncertain || len(restore.Field) == 0 || !slices.ContainsFunc(request.Subject.Objects, restore.At.Within) {
		return false
	}
	held := request.Subject.Content.Field(restore.Field...)
	isSavedCopy := func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && restore.Stored.Meets(e.At.Initial()) && heap.Equal(e.Subject.Content, held) && f.Before(e, request)
	}
	return (restore.Stored.Meets(held) || slices.ContainsFunc(f.Landmarks, isSavedCopy)) && f.Before(request, restore.Event)
}

// RestoresOwn reports whether a write that restores is not known to take its value from another object than the operand.
func (f *Flow) RestoresOwn(restore Change, operand *timeline.Operand) bool {
	return !slices.ContainsFunc(restore.Stored.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Copy && !slices.Contains(operand.Roots(), term.Loc.Root)
	})
}

// overwrites reports whether a write to a copy replaces a change that the copy
// was made with, on every way to the landmark at.
func (f *Flow) overwrites(write, copied Change, at *timeline.Event) bool {
	isTheCopying := write.Site == copied.Via.Site && len(write.Field) == 0
	return write.Manner.Replaces() && write.Via == nil && !isTheCopying && write.Field.Contains(copied.Field) && !slices.Contains(write.Field, access.Elem) &&
		f.Before(copied.Via, write.Event) && write.Site.Block().Dominates(at.Site.Block())
}

// sameRound tells the elements of a list apart, which share one location: two
// statements have the same element only within one round of a loop, or by one variable.
func (f *Flow) sameRound(a, b *timeline.Event, operand *timeline.Operand) bool {
	object := operand.Object()
	if object == nil || !object.Through(access.Elem) || a.Site == b.Site {
		return true
	}
	loop := f.Layout.Loop(b.Site.Block())
	if loop != nil {
		return f.Layout.InLoop(loop, a.Site.Block())
	}
	element := f.elementAt(a.Site, object)
	return element != nil && element == f.elementAt(b.Site, object) && f.Layout.Loop(a.Site.Block()) == nil
}

// elementAt returns the value by which an instruction reaches an element of a list, or nil.
func (f *Flow) elementAt(site ssa.Instruction, element *heap.Loc) ssa.Value {
	for _, operand := range operandsOf(site) {
		for v := ssax.Unboxed(operand); v != nil; v = parentOf(v) {
			if slices.Contains(f.Values[v].Targets(), element) {
				return v
			}
		}
		if call, ok := operand.(*ssa.Call); ok && types.IsInterface(call.Type()) { // client.MergeFrom(base), written in place
			if v := f.elementAt(call, element); v != nil {
				return v
			}
		}
	}
	return nil
}

type accessed struct {
	pointer, content *heap.Value
	kind             timeline.Kind
}

// Touching returns the writes, the reads or the escapes of an operand's memory at
// any time. The caller must not change the list.
func (f *Flow) Touching(operand *timeline.Operand, kind timeline.Kind) []Change {
	key := accessed{operand.Pointer, operand.Content, kind}
	touching, ok := f.touching[key]
	if ok {
		return touching
	}
	for e, field := range f.Accesses(operand, kind) {
		touching = append(touching, Change{Event: e, Field: field})
	}
	f.touching[key] = slices.Clip(touching)
	return f.touching[key]
}
