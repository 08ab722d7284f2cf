package aliascompare

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// maxCalls is how far down a comparison still asks about what its caller changed.
const maxCalls = 2

var excuses = rule.Excuses[bug]{
	{Name: "test", Holds: func(b bug) bool { return b.comparison.Chain.InTest() }},
	{Name: "far-comparison", Holds: func(b bug) bool { return b.comparison.Chain.Calls() > maxCalls }},
	{Name: "other-round", Holds: func(b bug) bool { return b.comparison.Subject.SpansRounds(b.comparison.Base) }},
	{Name: "judged-in-helper", Holds: bug.isJudgedInHelper},
	{Name: "changed-before", Holds: bug.isChangedBefore},
	{Name: "lookup", Holds: func(b bug) bool { return b.comparison.Searches }},
	{Name: "owner-added", Holds: func(b bug) bool {
		return holderOf(b.change.At)[0] == "OwnerReferences" && b.change.Manner == timeline.Alters
	}},
	{Name: "list-elements", Holds: bug.comparesElements},
	{Name: "next-element", Holds: bug.sharesOnlyEarlierElements},
	{Name: "may-share", Holds: func(b bug) bool { return !b.surelyShare() }},
	{Name: "shared-on-purpose", Holds: bug.isSharedOnPurpose},
}

var lateExcuses = rule.Excuses[lateCopy]{
	{Name: "test", Holds: func(l lateCopy) bool { return l.comparison.Chain.InTest() }},
	{Name: "judged-in-helper", Holds: func(l lateCopy) bool { return query.FromOneCall(l.comparison, l.snapshot, l.change.Event) }},
	{Name: "later-changes", Holds: lateCopy.hasLaterChanges},
	{Name: "decides-no-save", Holds: func(l lateCopy) bool { return l.save() == nil }},
	{Name: "default", Holds: func(l lateCopy) bool { return l.change.IsDefault() }},
	{Name: "stored-anyway", Holds: lateCopy.isStoredAnyway},
}

var excuseNames = slices.Concat(excuses.Names(), lateExcuses.Names())

func (b bug) isJudgedInHelper() bool {
	return b.comparison.Inherited.Related && slices.ContainsFunc(b.siblings, func(change query.Change) bool {
		return query.FromOneCall(b.comparison, change.Event)
	})
}

func (b bug) isChangedBefore() bool {
	if takesOldSideItself := b.comparison.Inherited.Aliased; takesOldSideItself && b.change.Site != b.comparison.Site {
		return true
	}
	if b.mergesIntoStoredMap() {
		return false
	}
	snapshots := slices.Concat(b.flow.Snapshots(&b.comparison.Subject, b.comparison), b.flow.Snapshots(&b.comparison.Base, b.comparison))
	return !b.flow.AfterTaking(b.change.Event, b.comparison) ||
		len(snapshots) > 0 && !slices.ContainsFunc(snapshots, func(snapshot *timeline.Event) bool { return !b.flow.Before(b.change.Event, snapshot) })
}

// mergesIntoStoredMap reports whether the change goes into a map as the server has sent it, and
// that very map is then given to another object and compared.
func (b bug) mergesIntoStoredMap() bool {
	isEntry := len(b.change.Field) == 1 && b.change.Field[0] == access.Elem
	return isEntry && b.change.At.Root.Kind == heap.Reply && b.change.Key == timeline.Key{} && b.change.Manner == timeline.Assigns && !b.change.Clears &&
		b.comparison.Inherited.Call == 0 && b.change.Inherited.Call == 0
}

// comparesElements holds for two elements of one list, which the engine does not tell apart.
func (b bug) comparesElements() bool {
	subject := b.comparison.Subject
	if isField := subject.Content == nil; isField {
		return slices.ContainsFunc(subject.Objects, func(l *heap.Loc) bool { return l.Through(access.Elem, access.Rest) })
	}
	return slices.ContainsFunc(subject.Content.Alternatives(), isElement) && subject.Pointer == nil ||
		slices.ContainsFunc(subject.Pointer.Alternatives(), isElement)
}

// sharesOnlyEarlierElements reports whether a loop gives an element the other side's memory once it has compared the two.
func (b bug) sharesOnlyEarlierElements() bool {
	layout := b.flow.Layout
	loop := layout.Loop(b.comparison.Site.Block())
	return loop != nil && slices.ContainsFunc(b.flow.Events, func(write *timeline.Event) bool {
		store, isStore := write.Site.(*ssa.Store)
		if !isStore || write.At == nil || !write.At.Through(access.Elem) || !layout.InLoop(loop, write.Site.Block()) {
			return false
		}
		_, isShared := b.flow.Values[store.Val].Shares(b.change.At)
		return isShared && layout.Precedes(b.comparison.Site, write.Site)
	})
}

func isElement(term heap.Term) bool {
	return term.Loc.Step == access.Elem || term.Loc.Step == access.Addr && term.Loc.Parent.Step == access.Elem
}

// surelyShare leaves out two values that each only may hold the changed memory,
// since they may do so on different paths.
func (b bug) surelyShare() bool {
	subject, base := b.comparison.Subject, b.comparison.Base
	if isField := subject.Content == nil; isField {
		return subject.Is(base) && len(subject.Objects) == 1
	}
	return subject.Surely(b.change.At) || base.Surely(b.change.At) || isOneField(subject.Pointer, base.Pointer) ||
		b.isShallowCopy(&b.comparison.Subject, base) || b.isShallowCopy(&b.comparison.Base, subject)
}

// isShallowCopy reports whether one side is a copy of the other's struct, whichever object that is.
func (b bug) isShallowCopy(side *timeline.Operand, other timeline.Operand) bool {
	return slices.ContainsFunc(b.flow.Snapshots(side, b.comparison), func(e *timeline.Event) bool { return e.Shallow && e.Subject.Is(other) })
}

// isOneField reports whether two values are read from the same field, whichever reply last filled it.
func isOneField(a, b *heap.Value) bool {
	return len(a.Alternatives()) > 0 && heap.Equal(a, b) && !slices.ContainsFunc(a.Terms[1:], func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Reply || term.Loc.Step != a.Terms[0].Loc.Step
	})
}

// isSharedOnPurpose reports whether the helper that makes the change has itself given
// one side that part of the other, to keep it from counting as a difference.
func (b bug) isSharedOnPurpose() bool {
	writes := slices.Concat(b.flow.Touching(&b.comparison.Subject, timeline.Write), b.flow.Touching(&b.comparison.Base, timeline.Write))
	return slices.ContainsFunc(writes, func(write query.Change) bool {
		return write.Manner == timeline.Restores && query.FromOneCall(write.Event, b.change.Event) &&
			len(write.Field) < len(b.change.Field.Collection()) && write.Field.Contains(b.change.Field)
	})
}
