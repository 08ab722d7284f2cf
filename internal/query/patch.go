package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Patch sorts the changes to the parts that a patch covers by which side of
// the diff holds them.
type Patch struct {
	*timeline.Event
	Sent     []Change // in the target alone
	Reversed []Change // in the base alone
	Early    []Change // in both, because one was copied from the other afterwards
	Shared   []Change // in both, because they share memory

	flow *Flow
}

// Patches returns the patches and diffs whose base is known.
func (f *Flow) Patches() []Patch {
	var patches []Patch
	for _, request := range f.Certain(timeline.Request) {
		if patch, ok := f.PatchOf(request); ok {
			patches = append(patches, patch)
		}
	}
	return patches
}

// PatchOf reports false for a request that is no patch against a base whose changes are known.
func (f *Flow) PatchOf(request *timeline.Event) (Patch, bool) {
	if request.Verb != model.Patch && request.Verb != model.Diff || request.Base.Object() == nil || request.Subject.SpansRounds(request.Base) {
		return Patch{}, false
	}
	p := Patch{Event: request, flow: f}
	target, base := f.Pending(&request.Subject, request), f.Pending(&request.Base, request)
	for _, change := range target {
		inBase := slices.IndexFunc(base, func(other Change) bool { return other.Event == change.Event })
		switch {
		case change.Field.Part()&request.Stores == 0, change.IsTransientIn(&request.Subject):
		case inBase < 0, isToCopyOnly(request, change):
			p.Sent = append(p.Sent, change)
		case change.Via != nil || base[inBase].Via != nil:
			p.Early = append(p.Early, change)
		default:
			p.Shared = append(p.Shared, change)
		}
	}
	for _, change := range base {
		if change.Field.Part()&request.Stores != 0 && !Holds(target, change) {
			p.Reversed = append(p.Reversed, change)
		}
	}
	return p, true
}

// isToCopyOnly reports whether the target is either the base or a deep copy, and the change is made to the copy.
// Where the two are one object there is no such change, though a write through the target seems to bring it there.
func isToCopyOnly(patch *timeline.Event, change Change) bool {
	return patch.Subject.Overlaps(patch.Base) && change.At.Root.Kind == heap.Copy &&
		!slices.ContainsFunc(patch.Base.Objects, func(object *heap.Loc) bool { return object.Root == change.At.Root })
}

// Fork returns the snapshot that made the base from the target, or the target
// from the base, or nil if neither descends from the other.
func (p Patch) Fork() *timeline.Event {
	for _, sides := range [][2]*timeline.Operand{{&p.Base, &p.Subject}, {&p.Subject, &p.Base}} {
		others := p.flow.Lineage(sides[1], p.Event)
		for _, snapshot := range p.flow.Snapshots(sides[0], p.Event) {
			for _, ancestor := range p.flow.Lineage(&snapshot.Subject, snapshot) {
				if slices.ContainsFunc(others, func(other *timeline.Operand) bool {
					return other.Overlaps(*ancestor) || other.IsValueOf(*ancestor) || ancestor.IsValueOf(*other)
				}) {
					return snapshot
				}
			}
		}
	}
	return nil
}

// IsEmpty reports whether nothing, seen or unseen, changes the target alone.
func (p Patch) IsEmpty() bool {
	fork := p.Fork()
	return len(p.Sent) == 0 && !slices.ContainsFunc(p.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Invoke && p.flow.Before(e, p.Event) && (fork == nil || p.flow.MayPrecede(fork, e))
	})
}

// HasEffect reports whether the patch sends something, or checks the object's version.
func (p Patch) HasEffect() bool { return !p.IsEmpty() || p.Is(model.Locked) }

// TakesAlong reports whether sending one change sends another too. A merge
// patch holds a whole list, and only the entries of a map that differ.
func (p Patch) TakesAlong(sent, other Change) bool {
	if sent.Manner == timeline.Restores && len(sent.Field) < len(other.Field.Collection()) {
		return false // the struct around it is put back, and may be as it was
	}
	if sent.Manner.Visible() && p.Replies() && !other.Field.IsInMap() && sent.Field.Collection().Overlaps(other.Field.Collection()) {
		return true
	}
	return sent.Supersedes(other) && (sent.Key.Text == other.Key.Text || other.Key.Text == "" || sent.Manner.Replaces() && !slices.Contains(sent.Field, access.Elem))
}
