package specmutation

import (
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A stray is a change to a spec, with a save that stores it.
type stray struct {
	query.Change
	flow     *query.Flow
	save     *timeline.Event
	reason   *query.Change // what else the save carries, if anything
	metadata *query.Change // the reason, if that is a change to metadata
}

func newStray(f *query.Flow, save *timeline.Event, change query.Change) stray {
	s := stray{Change: change, flow: f, save: save}
	if s.metadata = s.beside(s.isMetadataForSave); s.metadata == nil {
		s.metadata = s.finalizerFromSameCall()
	}
	if s.reason = s.metadata; s.reason == nil {
		s.reason = s.beside(s.explainsSave)
	}
	return s
}

func (s stray) Events() []*timeline.Event { return []*timeline.Event{s.Event, s.save} }

// strays returns the spec changes that are saved with no excuse.
func strays(in *rule.Inquiry, f *query.Flow) []stray {
	var found []stray
	for _, save := range f.Certain(timeline.Request) {
		if !savesSpec(save) && !sendsSpecDiff(save) {
			continue
		}
		for _, change := range f.Pending(&save.Subject, save) {
			if !changesSpec(change) || change.IsTransientIn(&save.Subject) || isPatchHelper(save) && !isConstantDefault(change) ||
				!savesSpec(save) && !f.Sends(save, change) {
				continue
			}
			if s := newStray(f, save, change); !excuses.Cover(in, s) {
				found = append(found, s)
			}
		}
	}
	return found
}

func savesSpec(e *timeline.Event) bool { return e.SendsAll() && !e.DryRun && e.Stores&access.Spec != 0 }

// sendsSpecDiff reports whether a request sends whatever has changed in the spec since a snapshot.
func sendsSpecDiff(e *timeline.Event) bool {
	return e.Verb == model.Patch && !e.DryRun && e.Stores&access.Spec != 0 && e.Base.Object() != nil && (!e.Is(model.Raw) || e.Is(model.Diffed))
}

// isPatchHelper reports whether it sends the changes to the status too.
func isPatchHelper(e *timeline.Event) bool { return sendsSpecDiff(e) && e.Stores&access.Status != 0 }

// isConstantDefault leaves out the empty fields that a controller fills with what it has found out.
func isConstantDefault(change query.Change) bool { return change.InDefaulter || change.IsFallback }

func changesSpec(change query.Change) bool {
	switch change.Manner {
	case timeline.Decodes:
		return !change.Uncertain && (change.Field.IsSpec() || len(change.Field) == 0)
	case timeline.Assigns, timeline.Prepares, timeline.Alters:
		return !change.Uncertain && change.Field.IsSpec()
	default:
		return isConversion(change) && change.Field.IsSpec()
	}
}

// isConversion reports whether the change puts the whole spec in another form: by a
// conversion between versions, or by a call that makes a new spec from the old.
func isConversion(change query.Change) bool {
	return change.InConversion || change.Reworks && len(change.Field) == 1
}

// beside returns a change of the wanted sort that the save carries, made outside the call that changed the spec.
func (s stray) beside(wanted func(query.Change) bool) *query.Change {
	around := s.save.Chain.Shared(s.Chain)
	if s.Site == s.save.Site && s.Chain.Callback {
		around = max(around, 1) // the mutate function of a CreateOrUpdate
	}
	for _, change := range s.flow.Pending(&s.save.Subject, s.save) {
		if wanted(change) && change.Manner.Visible() && change.Chain.Shared(s.Chain) <= around {
			return &change
		}
	}
	return nil
}

// isMetadataForSave leaves out a caller's labels and annotations where a helper saves a value that it has found out.
func (s stray) isMetadataForSave(other query.Change) bool {
	isHelpersOwn := query.FromOneCall(s.Event, s.save) && !query.FromOneCall(s.save, other.Event) && s.IfEmpty && !isConstantDefault(s.Change)
	return other.Field.Part() == access.Metadata && (!isHelpersOwn || other.Field.IsLifecycle())
}

// finalizerFromSameCall returns the change to the finalizers that a helper makes beside a default,
// if the function then decides on the save, and not by the default.
func (s stray) finalizerFromSameCall() *query.Change {
	if !s.IsDefault() || s.Site == s.save.Site || !savesSpec(s.save) || !s.flow.IsDecidedAfter(s.save, s.Event) {
		return nil
	}
	for _, change := range s.flow.Pending(&s.save.Subject, s.save) {
		if change.Field.IsFinalizers() && change.Manner.Visible() && !change.Removes {
			return &change
		}
	}
	return nil
}

// explainsSave reports whether a default only rides along with the other change: one to the
// status that a patch helper stores, or one to another field of the spec that leads to the save.
func (s stray) explainsSave(other query.Change) bool {
	if isPatchHelper(s.save) {
		return other.Field.Part() == access.Status
	}
	return isConstantDefault(s.Change) && other.Field.IsSpec() && other.SetsValue() && other.LeadsToSave() && !other.IsDefault() && !other.Field.Overlaps(s.Field)
}
