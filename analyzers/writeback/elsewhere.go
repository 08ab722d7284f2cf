package writeback

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
)

// isStoredElsewhere reports whether another request may store the change before it is erased.
// One that runs for another reason counts only on the paths that pass it.
func (l loss) isStoredElsewhere() bool {
	senders := l.by.flow.OtherSenders(l.Change, l.by.request)
	if len(senders) == 0 {
		return false
	}
	return l.LeadsToSave() || l.Via != nil || slices.ContainsFunc(senders, func(sender *timeline.Event) bool { return !l.isIncidental(sender) }) ||
		!l.by.flow.Bypassing(l.Event, l.by.request, senders)
}

// isIncidental reports whether it is not this change that decides if a save is made:
// a flag from another change does, or a look at another part of the object.
func (l loss) isIncidental(save *timeline.Event) bool {
	f := l.by.flow
	mayNotice := func(e *timeline.Event) bool { return e.Kind == timeline.Compare && f.Between(l.Event, e, save) }
	if save.Uncertain || save.Site == l.Site || slices.ContainsFunc(f.Landmarks, mayNotice) {
		return false
	}
	if save.Inherited.Call == 0 && f.DependsOnOtherParts(save, l.Event, l.Field.Part()) {
		return true
	}
	return slices.ContainsFunc(f.Pending(&save.Subject, save), func(other query.Change) bool {
		return other.Steers && other.Site != l.Site && other.Field.Part() == l.Field.Part() && f.Before(l.Event, other.Event) &&
			other.Chain.Shared(save.Chain) == save.Chain.Calls() && !other.Supersedes(l.Change)
	})
}
