package specmutation

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var excuses = rule.Excuses[stray]{
	{Name: "other-object", Holds: func(s stray) bool { return !s.isOwn() }},
	{Name: "decides-save", Holds: func(s stray) bool { return s.Steers || s.save.Compared == access.Spec }},
	{Name: "same-branch", Holds: stray.isOnBranchOfSave},
	{Name: "undone", Holds: stray.isUndone},
	{Name: "save-is-for-spec", Holds: stray.isForSpec},
	{Name: "patch-is-for-spec", Holds: func(s stray) bool { return !savesSpec(s.save) && !isPatchHelper(s.save) && !s.waitsOnMetadata() }},
	{Name: "controller-owned", Holds: stray.sharesPatchWithSpec},
	{Name: "own-encoding", Holds: stray.encodesItself},
	{Name: "same-function", Holds: stray.isInViewOfSave},
	{Name: "saved-on-purpose", Holds: stray.isSavedOnPurpose},
}

// testExcuses come last, since writeback leaves a stray in a test alone too.
var testExcuses = rule.Excuses[stray]{
	{Name: "test", Holds: func(s stray) bool { return s.Chain.InTest() }},
}

// isOnBranchOfSave reports whether the branch with the save is there for the change. Metadata may have led to an
// earlier save too, so it does not count against a value that is found out, and saved at once.
func (s stray) isOnBranchOfSave() bool {
	isSavedAtOnce := s.IfEmpty && !isConstantDefault(s.Change) && s.Inherited.Call == 0 && s.Site.Block() == s.save.Site.Block()
	return s.BesideSave && (s.metadata == nil || !s.metadata.Steers || isSavedAtOnce)
}

// isUndone reports whether the change is taken back before the save, or itself takes one back.
func (s stray) isUndone() bool {
	return slices.ContainsFunc(s.flow.Pending(&s.save.Subject, s.save), func(other query.Change) bool {
		return other.Event != s.Event && (s.undoes(other, s.Change) || s.Clears && s.undoes(s.Change, other))
	})
}

// undoes reports whether a write puts a saved spec back, or clears the changed field on the way to the save.
// The condition under which it does is taken to be the one under which the change was made.
func (s stray) undoes(write, change query.Change) bool {
	restores := (write.Manner == timeline.Restores || write.Manner == timeline.Echoes) && !isConversion(write) && write.Field.Overlaps(change.Field)
	clears := write.Clears && !change.Clears && write.Field.Contains(change.Field) && write.Chain.Shared(change.Chain) <= s.save.Chain.Shared(change.Chain)
	// A summary orders its writes only by the requests and copies between them.
	mayFollow := restores && query.FromOneCall(change.Event, write.Event, s.save) && !s.flow.Before(write.Event, change.Event)
	return (restores || clears) && s.flow.MayPrecede(change.Event, write.Event) || mayFollow
}

// isForSpec reports whether nothing else explains the save.
func (s stray) isForSpec() bool { return s.reason == nil && !isConversion(s.Change) }

// sharesPatchWithSpec reports whether a patch helper also stores changes to the spec
// that are no defaults, as in a controller that keeps its own values there.
func (s stray) sharesPatchWithSpec() bool {
	return isPatchHelper(s.save) && !s.InDefaulter && slices.ContainsFunc(s.flow.Pending(&s.save.Subject, s.save), func(other query.Change) bool {
		return other.Field.IsSpec() && other.SetsValue() && !isConstantDefault(other)
	})
}

func (s stray) encodesItself() bool {
	object := s.save.Subject.Object()
	return !isConversion(s.Change) && object != nil && model.EncodesOwnSpec(object.Type)
}

func (s stray) isInViewOfSave() bool {
	store, save := s.Chain.Last(), s.save.Chain.Last()
	return !isConversion(s.Change) && !s.IsDefault() && store.File == save.File && store.Declaration() == save.Declaration() &&
		!s.waitsOnMetadata()
}

// waitsOnMetadata reports whether the change is saved only if the metadata changes too. One that was meant would always be.
func (s stray) waitsOnMetadata() bool {
	if s.metadata == nil || s.Site == s.save.Site {
		return false
	}
	return query.FromOneCall(s.save, s.metadata.Event) && (s.metadata.LeadsToSave() || s.metadata.Field.IsLifecycle()) ||
		s.flow.IsDecidedAfter(s.save, s.Event) && (s.metadata.Steers || !s.flow.IsDecidedAfter(s.save, s.metadata.Event))
}

func (s stray) isSavedOnPurpose() bool {
	f := s.flow
	return slices.ContainsFunc(f.Landmarks, func(request *timeline.Event) bool {
		if request.Verb == model.Patch && !request.SendsAll() && !isPatchHelper(s.save) {
			return len(f.Snapshots(&request.Base, request)) > 0 && f.Sends(request, s.Change) && !newStray(f, request, s.Change).waitsOnMetadata()
		}
		return savesSpec(request) && f.Sends(request, s.Change) && newStray(f, request, s.Change).isForSpec()
	})
}
