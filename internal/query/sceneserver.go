package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// MeetsSchema reports whether the server may refuse or fill in a part of what the saves send, or get it
// in another form. A schema has no say in the metadata, and nothing is known of an Unstructured's.
func (s *Scene) MeetsSchema() bool {
	return slices.ContainsFunc(s.Saves, func(save *timeline.Event) bool {
		object := save.Subject.Object()
		if object == nil || object.Type == nil || model.IsUnstructured(object.Type) {
			return false
		}
		changes := slices.Concat(s.Touching(&save.Subject, timeline.Write), s.Touching(&save.Base, timeline.Write))
		changes = slices.DeleteFunc(changes, func(change Change) bool {
			return len(change.Field) == 0 || change.Field.Part()&(access.Spec|access.Status) == 0
		})
		return (save.SendsAll() || len(changes) > 0) && s.calls.HasSchemaRule(object.Type) || slices.ContainsFunc(changes, func(change Change) bool {
			return model.HasUnseenSchema(object.Type, change.Field) || change.IsTransientIn(&save.Subject)
		})
	})
}
