package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Sends reports whether a request may store the change on the server. A raw patch holds
// what the diff that made it does. With none in sight, it may store anything
// but a default from outside the helper that patches.
func (f *Flow) Sends(request *timeline.Event, change Change) bool {
	if request.Kind != timeline.Request || request.Stores == 0 || !f.MayPrecede(change.Event, request) || !request.Covers(change.Field) {
		return false
	}
	if diffs := f.diffsOf(request); len(diffs) > 0 {
		return slices.ContainsFunc(diffs, func(diff *timeline.Event) bool { return f.Sends(diff, change) })
	}
	if change.IsDefault() && change.Field.IsSpec() && request.Is(model.Raw) && !FromOneCall(change.Event, request) || !f.carries(&request.Subject, request, change) {
		return false
	}
	if request.Verb != model.Patch && request.Verb != model.Diff {
		return true
	}
	base := f.Pending(&request.Base, request)
	return !Holds(base, change) || isToCopyOnly(request, change) || slices.ContainsFunc(f.Pending(&request.Subject, request), func(later Change) bool {
		return later.Manner.Replaces() && later.Key == change.Key && slices.Equal(later.Field, change.Field) && !slices.Contains(later.Field, access.Elem) && !Holds(base, later)
	})
}

// diffsOf returns the diffs that a raw patch may be the result of.
func (f *Flow) diffsOf(request *timeline.Event) []*timeline.Event {
	if !request.Is(model.Diffed) {
		return nil
	}
	return slices.DeleteFunc(f.Certain(timeline.Request), func(e *timeline.Event) bool { return e.Verb != model.Diff || !f.Before(e, request) })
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
	return len(assignment.Args) > 0 && slices.ContainsFunc(assignment.Args[0].Targets(), change.At.Within) && f.MayPrecede(change.Event, assignment)
}

// SentElsewhere reports whether a request other than lost may store the change,
// and does so before lost has the chance to erase it.
func (f *Flow) SentElsewhere(change Change, lost *timeline.Event) bool {
	return len(f.OtherSenders(change, lost)) > 0
}

// OtherSenders returns the requests for which SentElsewhere holds.
func (f *Flow) OtherSenders(change Change, lost *timeline.Event) (senders []*timeline.Event) {
	erases := lost.Replies() && change.Via == nil
	for _, request := range f.Landmarks {
		if request == lost || request.Kind != timeline.Request || isAlternative(request, lost) {
			continue
		}
		// Where a flag leads from the change to its save, the way past that save is not taken.
		if (!erases || f.Before(request, lost) || change.LeadsToSave() && !f.Before(lost, request)) && f.Sends(request, change) {
			senders = append(senders, request)
		}
	}
	return senders
}

// isAlternative reports whether a request is what one library call makes in place of a Create.
func isAlternative(request, create *timeline.Event) bool {
	return create.Verb == model.Create && request.Site == create.Site && request.Chain.Last().Position == create.Chain.Last().Position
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

// LaterTransfers returns the saves of other objects, such as one that is read afresh, that
// have been assigned the spec or the status of a request's object as the reply has left it.
// The caller must not change the list.
func (f *Flow) LaterTransfers(request *timeline.Event, part access.Part) []*timeline.Event {
	key := transfer{request, part}
	saves, ok := f.transfers[key]
	if ok || !request.Replies() {
		return saves
	}
	saves = slices.DeleteFunc(f.Certain(timeline.Request), func(save *timeline.Event) bool {
		isTaken := func(section access.Step) bool {
			return access.Field{section}.Part()&part&save.Stores != 0 && f.comesFrom(save.Subject.Content.Field(section), request.At.At(section), save)
		}
		return !save.Saves() || save.DryRun || save.Subject.Overlaps(request.Subject) || !isTaken("Spec") && !isTaken("Status") || !f.Before(request, save)
	})
	f.transfers[key] = saves
	return saves
}

type transfer struct {
	request *timeline.Event
	part    access.Part
}

// comesFrom reports whether v may be what source held at first, or a deep copy of that from before an event.
func (f *Flow) comesFrom(v *heap.Value, source *heap.Loc, at *timeline.Event) bool {
	return v.Meets(source.Initial()) || slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && v.Meets(e.At.Initial()) && e.Subject.Content.Meets(source.Initial()) && f.Before(e, at)
	})
}

// SendsResult reports whether a save may be of what an earlier one by a clientset has returned, or of a copy of that.
func (f *Flow) SendsResult(save, earlier *timeline.Event) bool {
	return earlier.Result() != nil && slices.ContainsFunc(f.Lineage(&save.Subject, save), func(object *timeline.Operand) bool {
		return object.Pointer.Meets(earlier.Result())
	})
}

// LaterSaves returns the requests that store a part of a request's object, or of a
// copy of it, afterwards.
func (f *Flow) LaterSaves(request *timeline.Event, part access.Part) []*timeline.Event {
	return slices.DeleteFunc(f.Certain(timeline.Request), func(save *timeline.Event) bool {
		if save.Stores&part == 0 || save.Verb == model.Create || save.DryRun || !f.Before(request, save) {
			return true
		}
		return !save.Subject.Overlaps(request.Subject) && !slices.ContainsFunc(f.Snapshots(&save.Subject, save), func(snapshot *timeline.Event) bool {
			return snapshot.Subject.Overlaps(request.Subject) && f.Before(request, snapshot)
		})
	})
}
