package query

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// RuledField returns a field that is changed for one of the saves, and that the server may refuse, fill in,
// or get in another form. It returns nil if there is none. Nothing is known of an Unstructured.
func (s *Scene) RuledField() access.Field {
	for _, save := range s.Saves {
		object := save.Subject.Object()
		if object == nil || object.Type == nil || model.IsUnstructured(object.Type) {
			continue
		}
		for _, change := range slices.Concat(s.Touching(&save.Subject, timeline.Write), s.Touching(&save.Base, timeline.Write)) {
			if change.Field.Part()&(access.Spec|access.Status) != 0 && len(change.Field) > 0 && s.isRuled(object.Type, change.Field) {
				return change.Field
			}
		}
	}
	return nil
}

func (s *Scene) isRuled(kind types.Type, field access.Field) bool {
	for t, step := range model.WayTo(kind, field) {
		if model.HasUnseenSchema(t) || s.calls.HasSchemaRule(t, step) {
			return true
		}
	}
	return model.IsTransient(kind, field)
}
