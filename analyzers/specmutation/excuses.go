package specmutation

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var excuses = rule.Excuses[stray]{
	{Name: "other-object", Holds: func(s stray) bool { return !s.isOwn() }},
	{Name: "decides-save", Holds: func(s stray) bool { return s.Steers }},
	{Name: "same-branch", Holds: func(s stray) bool { return s.BesideSave && (s.metadata == nil || !s.metadata.Steers) }},
	{Name: "undone", Holds: stray.isUndone},
	{Name: "save-is-for-spec", Holds: func(s stray) bool { return s.metadata == nil && !isConversion(s.Change) }},
	{Name: "own-encoding", Holds: stray.encodesItself},
	{Name: "same-function", Holds: stray.isInViewOfSave},
	{Name: "saved-on-purpose", Holds: stray.isSavedOnPurpose},
}

// testExcuses come last, since writeback leaves a stray in a test alone too.
var testExcuses = rule.Excuses[stray]{
	{Name: "test", Holds: func(s stray) bool { return s.Chain.InTest() }},
}

// isOwn reports whether the saved object is the one that the function reconciles, or a copy of it.
func (s stray) isOwn() bool {
	return slices.ContainsFunc(s.flow.Lineage(&s.save.Subject, s.save), func(object *timeline.Operand) bool {
		return s.isReadByRequest(object) || s.isGivenByFramework(object.Object()) || s.isGivenAndFinalized(object.Object())
	})
}

func (s stray) isParam(root *heap.Root, test func(types.Type) bool) bool {
	params, captured := s.flow.SSA.Params, s.flow.SSA.FreeVars
	if root.Kind == heap.Param && root.Index >= len(params) {
		return test(ssax.Indirect(captured[root.Index-len(params)].Type()))
	}
	return root.Kind == heap.Param && test(params[root.Index].Type())
}

func (s stray) isReadByRequest(object *timeline.Operand) bool {
	isRequest := func(root *heap.Root) bool { return s.isParam(root, model.IsRequest) }
	return object.Pointer.Mentions(func(root *heap.Root) bool { return root.Key.Mentions(isRequest) }) ||
		slices.ContainsFunc(s.flow.Landmarks, func(get *timeline.Event) bool {
			return get.Verb == model.Get && get.Subject.Overlaps(*object) && get.Args[0].Mentions(isRequest)
		})
}

func (s stray) isGivenByFramework(object *heap.Loc) bool {
	const afterReceiverAndContext = 2
	method, _ := s.flow.SSA.Object().(*types.Func)
	return method != nil && model.ReceivesOwnObject(method) && object != nil && object == object.Root.Object() &&
		object.Root.Index == afterReceiverAndContext && s.isParam(object.Root, func(t types.Type) bool { return !model.IsRequest(t) })
}

// isGivenAndFinalized holds for a custom resource that the caller gives, and whose
// finalizers the save is for: a controller keeps those on what it reconciles.
func (s stray) isGivenAndFinalized(object *heap.Loc) bool {
	return object != nil && object.Root.Kind == heap.Param && object.Shape == heap.Custom &&
		s.metadata != nil && s.metadata.Field.IsLifecycle()
}

// isUndone reports whether a saved spec is put back between the change and the save.
func (s stray) isUndone() bool {
	return slices.ContainsFunc(s.flow.Pending(&s.save.Subject, s.save), func(later query.Change) bool {
		return (later.Manner == timeline.Restores || later.Manner == timeline.Echoes) && !isConversion(later) &&
			later.Field.Overlaps(s.Field) && later.Event != s.Event && s.flow.MayPrecede(s.Event, later.Event)
	})
}

func (s stray) encodesItself() bool {
	object := s.save.Subject.Object()
	return !isConversion(s.Change) && object != nil && model.EncodesOwnSpec(object.Type)
}

func (s stray) isInViewOfSave() bool {
	store, save := s.Chain.Last(), s.save.Chain.Last()
	return !isConversion(s.Change) && !s.IsDefault() && store.File == save.File && store.Declaration() == save.Declaration()
}

func (s stray) isSavedOnPurpose() bool {
	f := s.flow
	return slices.ContainsFunc(f.Landmarks, func(request *timeline.Event) bool {
		if request.Verb == model.Patch {
			return len(f.Snapshots(&request.Base, request)) > 0 && f.Sends(request, s.Change)
		}
		return savesSpec(request) && !isConversion(s.Change) && f.Sends(request, s.Change) && reasonFor(f, request, s.Change) == nil
	})
}
