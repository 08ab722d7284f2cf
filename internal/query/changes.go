package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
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

// IsCause reports whether the change can be the start of a finding: it surely
// happens, and it is something that the program means the object to hold.
func (c Change) IsCause() bool {
	part := c.Field.Part()
	return c.Manner.Visible() && !c.Uncertain && c.Manner != timeline.Prepares && c.Manner != timeline.Echoes && !c.Converts && !c.Borrowed &&
		(part == access.Metadata || part == access.Spec || part == access.Status)
}

// Supersedes reports whether c may make up for the loss of an earlier change.
func (c Change) Supersedes(earlier Change) bool {
	if !c.Manner.Visible() || c.Manner == timeline.Prepares {
		return false
	}
	if c.Field.Collection().Contains(earlier.Field.Collection()) && earlier.Field.Collection().Contains(c.Field.Collection()) && c.Key != "" && earlier.Key != "" {
		return c.Key == earlier.Key
	}
	return c.Field.Contains(earlier.Field) || (earlier.Manner == timeline.Alters || !earlier.Manner.Visible()) && earlier.Field.Contains(c.Field)
}

type moment struct {
	operand *timeline.Operand
	at      *timeline.Event
}

// Pending returns the changes that an operand of the landmark at may hold and
// that no reply has overwritten, those it was copied with included.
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

// overwrites reports whether a write to a copy replaces a change that the copy
// was made with, on every way to the landmark at.
func (f *Flow) overwrites(write, copied Change, at *timeline.Event) bool {
	return write.Manner.Replaces() && write.Via == nil && write.Field.Contains(copied.Field) && !slices.Contains(write.Field, access.Elem) &&
		f.Before(copied.Via, write.Event) && write.Site.Block().Dominates(at.Site.Block())
}

type accessed struct {
	pointer, content *heap.Value
	kind             timeline.Kind
}

// Touching returns the writes, or the reads, of an operand's memory at any time.
// The caller must not change the list.
func (f *Flow) Touching(operand *timeline.Operand, kind timeline.Kind) []Change {
	key := accessed{operand.Pointer, operand.Content, kind}
	touching, ok := f.touching[key]
	if ok {
		return touching
	}
	for _, root := range operand.Roots() {
		for _, e := range f.accesses[root] {
			if e.Kind != kind {
				continue
			}
			if field, ok := operand.FieldOf(e.At); ok {
				touching = append(touching, Change{Event: e, Field: field})
			}
		}
	}
	f.touching[key] = slices.Clip(touching)
	return f.touching[key]
}

// Snapshots returns the snapshots that an operand of the landmark at was made by.
func (f *Flow) Snapshots(operand *timeline.Operand, at *timeline.Event) []*timeline.Event {
	var snapshots []*timeline.Event
	for _, e := range f.Landmarks {
		if e.Kind == timeline.Snapshot && operand.MadeAt(e.At) && f.Directly(e, at, operand) {
			snapshots = append(snapshots, e)
		}
	}
	return snapshots
}

// Lineage returns an operand of the landmark at, and all that it is a copy of.
func (f *Flow) Lineage(operand *timeline.Operand, at *timeline.Event) []*timeline.Operand {
	lineage := []*timeline.Operand{operand}
	for _, snapshot := range f.Snapshots(operand, at) {
		for _, ancestor := range f.Lineage(&snapshot.Subject, snapshot) {
			if !slices.Contains(lineage, ancestor) {
				lineage = append(lineage, ancestor)
			}
		}
	}
	return lineage
}

type departure struct {
	node   *timeline.Node
	object *heap.Loc
}

// Directly reports whether a path leads from a to b on which no reply overwrites the operand.
func (f *Flow) Directly(a, b *timeline.Event, operand *timeline.Operand) bool {
	if a.Node().Rank() >= b.Node().Rank() {
		return false
	}
	from := departure{a.Node(), operand.Object()}
	if f.direct[from] == nil {
		f.direct[from] = f.Future(a, func(node *timeline.Node) bool {
			return slices.ContainsFunc(node.Events, func(e *timeline.Event) bool { return e.Replies() && e.Subject.Overlaps(*operand) })
		})
	}
	return f.direct[from].Has(b)
}

// Avoiding reports whether a path leads from a to b past none of the events.
func (f *Flow) Avoiding(a, b *timeline.Event, events []*timeline.Event) bool {
	isAvoided := func(node *timeline.Node) bool {
		return slices.ContainsFunc(events, func(e *timeline.Event) bool { return e.Node() == node })
	}
	return !isAvoided(b.Node()) && f.Search(a.Node(), isAvoided).Has(b)
}

// sameRound tells the elements of a list apart, which share one location: two
// statements have the same element only within one round of a loop.
func (f *Flow) sameRound(a, b *timeline.Event, operand *timeline.Operand) bool {
	object := operand.Object()
	if object == nil || !object.Through(access.Elem) || a.Site == b.Site {
		return true
	}
	loop := f.layout.Loop(b.Site.Block())
	return loop != nil && f.layout.InLoop(loop, a.Site.Block())
}

// Sends reports whether a request may store the change on the server.
func (f *Flow) Sends(request *timeline.Event, change Change) bool {
	if request.Kind != timeline.Request || request.Stores == 0 || !f.mayPrecede(change.Event, request) {
		return false
	}
	stores := request.Stores
	if object := request.Subject.Object(); stores == access.Status && object != nil && object.Shape == heap.BuiltIn {
		stores |= access.Metadata
	}
	if change.Field.Part()&stores == 0 || change.Defaults && request.Is(model.Raw) || !f.carries(&request.Subject, request, change) {
		return false
	}
	if request.Verb != model.Patch && request.Verb != model.Diff {
		return true
	}
	base := f.Pending(&request.Base, request)
	return !Holds(base, change) || slices.ContainsFunc(f.Pending(&request.Subject, request), func(later Change) bool {
		return later.Manner.Replaces() && later.Key == change.Key && slices.Equal(later.Field, change.Field) && !slices.Contains(later.Field, access.Elem) && !Holds(base, later)
	})
}

// carries also counts a change that was assigned to the operand as a part of a struct.
func (f *Flow) carries(operand *timeline.Operand, at *timeline.Event, change Change) bool {
	if _, isOwn := operand.FieldOf(change.At); at.Uncertain && isOwn || Holds(f.Pending(operand, at), change) {
		return true
	}
	if slices.ContainsFunc(f.Pending(operand, at), func(assignment Change) bool { return f.copiesFrom(assignment.Event, change) }) {
		return true
	}
	for path, part := range operand.Content.Parts() {
		if len(path) == 0 {
			continue
		}
		if _, ok := part.Includes(change.At); ok {
			return true
		}
		piece := &timeline.Operand{Content: part}
		if slices.ContainsFunc(f.Snapshots(piece, at), func(snapshot *timeline.Event) bool {
			_, ok := snapshot.Subject.FieldOf(change.At)
			return ok && f.Before(change.Event, snapshot)
		}) {
			return true
		}
	}
	return false
}

// copiesFrom reports whether an assignment copies a struct that holds the change.
func (f *Flow) copiesFrom(assignment *timeline.Event, change Change) bool {
	return len(assignment.Args) > 0 && slices.ContainsFunc(assignment.Args[0].Targets(), change.At.Within) && f.mayPrecede(change.Event, assignment)
}

// mayPrecede is Before, and also holds for events whose order is not known.
func (f *Flow) mayPrecede(a, b *timeline.Event) bool { return a.Node() == b.Node() || f.Before(a, b) }

// SentElsewhere reports whether a request other than lost stores the change,
// and does so before lost has the chance to erase it.
func (f *Flow) SentElsewhere(change Change, lost *timeline.Event) bool {
	erases := lost.Replies() && change.Via == nil
	return slices.ContainsFunc(f.Landmarks, func(request *timeline.Event) bool {
		if request == lost || request.Kind != timeline.Request {
			return false
		}
		// Where a flag leads from the change to its save, the way past that save is not taken.
		return (!erases || f.Before(request, lost) || change.Deliberate && !f.Before(lost, request)) && f.Sends(request, change)
	})
}

// SendsFromCallee reports whether the function sends a change that a callee makes,
// with a request other than the callee's own.
func (f *Flow) SendsFromCallee(change Change, own *timeline.Event) bool {
	return slices.ContainsFunc(f.Landmarks, func(request *timeline.Event) bool {
		return request.Stores != 0 && !request.Chain.Reaches(own.Chain.Position) &&
			slices.ContainsFunc(f.Touching(&request.Subject, timeline.Write), func(inherited Change) bool {
				return inherited.Chain.Next.Reaches(change.Chain.Position) && f.Sends(request, inherited)
			})
	})
}

// Holds reports whether the change is one of the changes.
func Holds(changes []Change, change Change) bool {
	return slices.ContainsFunc(changes, func(other Change) bool { return other.Event == change.Event })
}

// IsBuilt reports whether the program has made the operand itself, as opposed
// to reading it from the server or being given it.
func (f *Flow) IsBuilt(operand *timeline.Operand, at *timeline.Event) bool {
	lineage := f.Lineage(operand, at)
	return slices.ContainsFunc(lineage[len(lineage)-1].Content.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind == heap.Alloc
	})
}
