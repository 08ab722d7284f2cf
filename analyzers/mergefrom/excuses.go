package mergefrom

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// The excuses of one change: for every check, and then for each.
var (
	commonExcuses = rule.Excuses[omission]{
		{Name: "conversion", Holds: func(o omission) bool { return o.InConversion }},
		{Name: "borrowed-map", Holds: func(o omission) bool { return o.HandedOn && !o.isLentToTarget() }},
	}
	shallowExcuses = rule.Excuses[omission]{
		{Name: "sent-along", Holds: omission.isSentDespiteSharing},
		{Name: "changed-before", Holds: func(o omission) bool { return !o.flow.AfterTaking(o.Event, o.patch.Event) }},
		storedElsewhere,
	}
	lateExcuses = rule.Excuses[omission]{
		{Name: "built-base", Holds: func(o omission) bool { return !o.patch.IsEmpty() && o.flow.IsBuilt(&o.patch.Subject, o.patch.Event) }},
		{Name: "helper-snapshot", Holds: omission.isBeyondHelper},
		{Name: "default", Holds: func(o omission) bool { return o.Field.Part() == access.Spec && o.IsDefault() }},
		{Name: "prepared-spec", Holds: omission.isPreparedSpec},
		storedElsewhere,
		{Name: "earlier-patch", Holds: omission.followsEmptyPatch},
		{Name: "sent-along", Holds: omission.isSentAlong},
	}
	swappedExcuses = rule.Excuses[omission]{
		{Name: "edited-base", Holds: func(o omission) bool { return !o.patch.IsEmpty() || o.Clears }},
		storedElsewhere,
	}
	storedElsewhere = rule.Excuse[omission]{Name: "stored-elsewhere", Holds: func(o omission) bool { return o.flow.SentElsewhere(o.Change, o.patch.Event) }}
)

// The excuses of a whole patch.
var (
	sameBaseExcuses = rule.Excuses[bug]{
		{Name: "judged-in-helper", Holds: func(b bug) bool { return b.patch.Inherited.Related }},
		{Name: "version-probe", Holds: bug.isProbe},
	}
	patchExcuses = rule.Excuses[bug]{
		{Name: "judged-in-helper", Holds: bug.isJudgedInHelper},
		{Name: "sent-by-caller", Holds: bug.isSentByCaller},
		{Name: "reset-base", Holds: bug.resetsBase},
	}
)

var excuseNames = slices.Concat(commonExcuses.Names(), shallowExcuses.Names(), lateExcuses.Names(), swappedExcuses.Names(),
	sameBaseExcuses.Names(), patchExcuses.Names())

// isLentToTarget reports whether the map is the base's, and the object that has borrowed it is the one to be patched.
func (o omission) isLentToTarget() bool {
	return query.Holds(o.patch.Shared, o.Change) && o.patch.Fork() == nil && o.flow.IsBuilt(&o.patch.Subject, o.patch.Event)
}

// isBeyondHelper reports whether a helper patches for a change of its own. That is no excuse if its
// reply ends a change which nothing else can need: one to the finalizers, or to the status of an object read here.
func (o omission) isBeyondHelper() bool {
	if !query.FromOneCall(o.patch.Event, o.patch.Fork()) || !o.patch.HasEffect() || o.isGivenBothSides() {
		return false
	}
	isOnlyForSaving := o.Field.IsFinalizers() || o.Field.Part() == access.Status && o.At.Root.Kind == heap.Alloc && !o.IsDefault()
	return !isOnlyForSaving || !o.patch.Replies() || len(o.flow.LaterSaves(o.patch.Event, o.Field.Part())) > 0
}

// isGivenBothSides reports whether the helper only encodes and compares two objects that the function itself has set apart.
func (o omission) isGivenBothSides() bool {
	return o.patch.Verb == model.Diff && len(o.patch.Sent) > 0 && o.Site != o.patch.Site &&
		!slices.ContainsFunc(o.patch.Sent, func(sent query.Change) bool { return sent.Site == o.patch.Site })
}

func (o omission) isSentAlong() bool {
	// An entry is as it was if its list is put back after the struct around it has been replaced.
	isPutBack := o.Key.Text != "" && slices.ContainsFunc(o.patch.Sent, func(sent query.Change) bool {
		return sent.Manner == timeline.Restores && slices.Equal(sent.Field, o.Field.Collection()) && o.flow.RestoresOwn(sent, &o.patch.Subject)
	})
	return slices.ContainsFunc(o.patch.Sent, func(sent query.Change) bool {
		return o.patch.TakesAlong(sent, o.Change) && (!isPutBack || !sent.Manner.Replaces()) && !o.keepsSameMap(sent) && !o.isOnOtherBranch(sent)
	})
}

func (o omission) isSentDespiteSharing() bool {
	// A shorter list differs from the base whatever became of its elements.
	return o.Removes && !o.patch.Is(model.Strategic) || slices.ContainsFunc(o.patch.Sent, func(sent query.Change) bool {
		// The target still shares the memory, so assigning the struct around it has not helped.
		return sent.Manner != timeline.Restores && len(sent.Field) >= len(o.Field.Collection()) && o.patch.TakesAlong(sent, o.Change) &&
			!o.keepsSameMap(sent) && !o.isOnOtherBranch(sent) && !o.mayEditInstead(sent)
	})
}

// keepsSameMap reports whether a change is to the whole map or to another one, and may leave the target with the map that has the entry.
func (o omission) keepsSameMap(sent query.Change) bool {
	_, isHeld := o.patch.Subject.FieldOf(o.At)
	return isHeld && o.Field.IsInMap() && slices.Contains(o.Field, access.Elem) && sent.Manner.Visible() && sent.At != o.At
}

func (o omission) isOnOtherBranch(sent query.Change) bool {
	return !sent.Uncertain && !o.flow.MayPrecede(sent.Event, o.Event) && !o.flow.MayPrecede(o.Event, sent.Event)
}

// mayEditInstead reports whether a change is how a call adds an entry that it otherwise edits in place.
func (o omission) mayEditInstead(sent query.Change) bool {
	return slices.ContainsFunc(o.patch.Shared, func(edit query.Change) bool {
		return edit.Site == sent.Site && edit.Field.Collection().Overlaps(o.Field.Collection())
	})
}

func (o omission) isPreparedSpec() bool {
	return o.Field.Part() == access.Spec && !o.patch.IsEmpty() &&
		(o.Chain.Last().Function != o.patch.Fork().Chain.Last().Function || o.patch.IsDeferred() && o.isBesideDefault())
}

// isBesideDefault reports whether the change may follow a default of the same field, as one that normalises it does.
func (o omission) isBesideDefault() bool {
	return slices.ContainsFunc(o.patch.Early, func(other query.Change) bool { return other.IsDefault() && slices.Equal(other.Field, o.Field) })
}

// followsEmptyPatch reports whether the change was meant for an earlier patch,
// whose base is its own target. That one is the bug.
func (o omission) followsEmptyPatch() bool {
	return slices.ContainsFunc(o.flow.Certain(timeline.Request), func(earlier *timeline.Event) bool {
		return earlier.Subject.Is(earlier.Base) && o.Field.Part()&earlier.Stores != 0 && o.flow.Before(earlier, o.patch.Event) &&
			query.Holds(o.flow.Pending(&earlier.Subject, earlier), o.Change)
	})
}

// isProbe reports whether an object is patched just as it was read, which checks
// its version or runs a webhook.
func (b bug) isProbe() bool {
	return len(b.patch.Shared) == 0 && b.patch.IsEmpty() && !slices.ContainsFunc(b.patch.Subject.Content.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Reply
	})
}

// isJudgedInHelper reports whether the callee that patches could see for itself
// how the two sides are related, and one of the changes.
func (b bug) isJudgedInHelper() bool {
	fork := b.patch.Fork()
	return (b.patch.Inherited.Related || fork != nil && query.FromOneCall(b.patch.Event, fork)) &&
		slices.ContainsFunc(b.lost, func(change query.Change) bool { return query.FromOneCall(b.patch.Event, change.Event) })
}

// isSentByCaller reports whether a patch that leaves its target as it is misses
// only what a caller, with an earlier base, sends later.
func (b bug) isSentByCaller() bool {
	if b.check != lateBase || b.patch.Replies() || b.patch.IsEmpty() {
		return false
	}
	return !slices.ContainsFunc(b.lost, func(change query.Change) bool {
		return !slices.ContainsFunc(b.callers, func(caller *query.Flow) bool { return caller.SendsFromCallee(change, b.patch.Event) })
	})
}

// resetsBase reports whether a caller has changed the target in each part that the base is given anew. The base then gets the old state.
func (b bug) resetsBase() bool {
	return b.check == swapped && slices.ContainsFunc(query.SightingsByCallers(b.callers, b.patch.Event), func(caller query.Sighting) bool {
		return !slices.ContainsFunc(b.lost, func(reset query.Change) bool {
			return len(reset.Field) > 1 || !slices.ContainsFunc(caller.EarlierChanges(), func(change query.Change) bool {
				return change.SetsValue() && reset.Field.Contains(change.Field)
			})
		})
	})
}
