package query

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A StraySpec is a change to the spec of a reconciler's own object that an
// Update stores along with what it was meant for.
type StraySpec struct {
	Change
	Save     *timeline.Event
	Metadata *Change // what the save is for; a conversion may have none
}

// StraySpecs returns the spec changes that are saved with no sign of intent.
func (f *Flow) StraySpecs() []StraySpec {
	var strays []StraySpec
	for _, save := range f.Certain(timeline.Request) {
		if !savesSpec(save) || !f.isOwn(&save.Subject, save) {
			continue
		}
		for _, change := range f.Pending(&save.Subject, save) {
			if !changesSpec(change) || change.Deliberate || f.isUndone(change, save) {
				continue
			}
			stray := StraySpec{change, save, f.reasonFor(save, change)}
			if (change.Converts || stray.Metadata != nil && looksAccidental(stray)) && !f.isSavedOnPurpose(change) {
				strays = append(strays, stray)
			}
		}
	}
	return strays
}

func savesSpec(e *timeline.Event) bool { return e.Verb == model.Update && e.Stores&access.Spec != 0 }

func changesSpec(change Change) bool {
	switch change.Manner {
	case timeline.Decodes:
		return !change.Uncertain && (change.Field.IsSpec() || len(change.Field) == 0)
	case timeline.Assigns, timeline.Prepares, timeline.Alters:
		return !change.Uncertain && change.Field.IsSpec()
	default:
		return change.Converts && change.Field.IsSpec()
	}
}

// isOwn reports whether an operand is the object that the function reconciles, or a copy of it.
func (f *Flow) isOwn(operand *timeline.Operand, at *timeline.Event) bool {
	fn, _ := f.Func.Object().(*types.Func)
	isParam := func(root *heap.Root, test func(types.Type) bool) bool {
		return root.Kind == heap.Param && root.Index < len(f.Func.Params) && test(f.Func.Params[root.Index].Type())
	}
	isRequest := func(root *heap.Root) bool { return isParam(root, model.IsRequest) }
	return slices.ContainsFunc(f.Lineage(operand, at), func(ancestor *timeline.Operand) bool {
		if ancestor.Pointer.Mentions(func(root *heap.Root) bool { return root.Key.Mentions(isRequest) }) {
			return true
		}
		if object := ancestor.Object(); fn != nil && model.ReceivesOwnObject(fn) && object != nil &&
			object == object.Root.Object() && object.Root.Index == 2 && isParam(object.Root, func(t types.Type) bool { return !model.IsRequest(t) }) {
			return true
		}
		return slices.ContainsFunc(f.Landmarks, func(get *timeline.Event) bool {
			return get.Verb == model.Get && get.Subject.Overlaps(*ancestor) && get.Args[0].Mentions(isRequest)
		})
	})
}

// isUndone reports whether a saved spec is put back between the change and the save.
func (f *Flow) isUndone(change Change, save *timeline.Event) bool {
	return slices.ContainsFunc(f.Pending(&save.Subject, save), func(later Change) bool {
		return (later.Manner == timeline.Restores || later.Manner == timeline.Echoes) && !later.Converts &&
			later.Field.Overlaps(change.Field) && later.Event != change.Event && f.mayPrecede(change.Event, later.Event)
	})
}

// reasonFor returns a change to metadata that the save carries, made outside the
// call that changed the spec.
func (f *Flow) reasonFor(save *timeline.Event, spec Change) *Change {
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

// looksAccidental leaves out what the author had in view: a store in the same
// function as the save, and a spec that says itself how it is encoded.
func looksAccidental(stray StraySpec) bool {
	if object := stray.Save.Subject.Object(); object != nil && model.EncodesOwnSpec(object.Type) {
		return false
	}
	store, save := stray.Chain.Last(), stray.Save.Chain.Last()
	return stray.Defaults || store.File != save.File || store.Declaration() != save.Declaration()
}

func (f *Flow) isSavedOnPurpose(change Change) bool {
	return slices.ContainsFunc(f.Landmarks, func(request *timeline.Event) bool {
		if request.Verb == model.Patch {
			return len(f.Snapshots(&request.Base, request)) > 0 && f.Sends(request, change)
		}
		return savesSpec(request) && !change.Converts && f.Sends(request, change) && f.reasonFor(request, change) == nil
	})
}
