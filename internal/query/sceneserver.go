package query

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// MeetsSchema reports whether the server may refuse or fill in a part of what the saves send, or get it
// in another form. In the metadata it only checks the syntax of entries, and nothing is known of an Unstructured's schema.
func (s *Scene) MeetsSchema() bool {
	return s.hasDoubtfulEntry && len(s.Saves) > 0 || slices.ContainsFunc(s.Saves, func(save *timeline.Event) bool {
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

// SavesKindWithTwin reports whether the package, or one that it imports, has another type for the kind of a save.
func (s *Scene) SavesKindWithTwin() bool {
	own := s.SSA.Pkg.Pkg
	return slices.ContainsFunc(s.Saves, func(save *timeline.Event) bool {
		object := save.Subject.Object()
		if object == nil || object.Type == nil || ssax.TypeName(object.Type) == nil {
			return false
		}
		kind := ssax.TypeName(object.Type)
		return slices.ContainsFunc(append(slices.Clone(own.Imports()), own), func(pkg *types.Package) bool {
			twin, ok := pkg.Scope().Lookup(kind.Name()).(*types.TypeName)
			return ok && model.IsTypedObject(twin.Type()) && !types.Identical(twin.Type(), kind.Type())
		})
	})
}

// noteEntry records whether the server may refuse an entry of a map of texts. The map's field is empty if it is not known.
func (s *Scene) noteEntry(field access.Field, key, value ssa.Value) {
	if len(field) == 0 || field.Part() == access.Metadata {
		s.hasDoubtfulEntry = s.hasDoubtfulEntry || s.mayFail(key, model.IsEntryKey) || !slices.Contains(field, "Annotations") && s.mayFail(value, model.IsLabelValue)
	}
}

// mayFail reports whether the program may make v a text that fails the test. What a caller out of sight passes does not count.
func (s *Scene) mayFail(v ssa.Value, test func(string) bool) bool {
	passes := func(v ssa.Value) bool {
		text, ok := v.(*ssa.Const)
		return ok && text.Value != nil && text.Value.Kind() == constant.String && test(constant.StringVal(text.Value))
	}
	param, ok := v.(*ssa.Parameter)
	if !ok {
		return !passes(v)
	}
	fn := param.Parent()
	return slices.ContainsFunc(s.calls.Callers(fn), func(call ssa.CallInstruction) bool {
		return call.Common().StaticCallee() != fn || !passes(call.Common().Args[slices.Index(fn.Params, param)])
	})
}
