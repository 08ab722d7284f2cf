package specmutation

import (
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A stray is a change to a spec, with an Update that stores it.
type stray struct {
	query.Change
	flow     *query.Flow
	save     *timeline.Event
	metadata *query.Change // what else the save carries, if anything
}

func (s stray) Events() []*timeline.Event { return []*timeline.Event{s.Event, s.save} }

// strays returns the spec changes that are saved with no excuse.
func strays(in *rule.Inquiry, f *query.Flow) []stray {
	var found []stray
	for _, save := range f.Certain(timeline.Request) {
		if !savesSpec(save) {
			continue
		}
		for _, change := range f.Pending(&save.Subject, save) {
			if !changesSpec(change) {
				continue
			}
			if s := (stray{change, f, save, reasonFor(f, save, change)}); !excuses.Cover(in, s) {
				found = append(found, s)
			}
		}
	}
	return found
}

func savesSpec(e *timeline.Event) bool { return e.SendsAll() && !e.DryRun && e.Stores&access.Spec != 0 }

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

// reasonFor returns a change to metadata that the save carries, made outside the
// call that changed the spec.
func reasonFor(f *query.Flow, save *timeline.Event, spec query.Change) *query.Change {
	around := save.Chain.Shared(spec.Chain)
	if spec.Site == save.Site && spec.Chain.Callback {
		around = max(around, 1) // the mutate function of a CreateOrUpdate
	}
	for _, change := range f.Pending(&save.Subject, save) {
		if change.Field.Part() == access.Metadata && change.Manner.Visible() && change.Chain.Shared(spec.Chain) <= around {
			return &change
		}
	}
	return nil
}
