package mergefrom

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// weigh records what the edit assumes about the object of that name. It assumes nothing if the scene
// is closed, the patch is its only save, and the changes can have no other purpose than to be stored.
func (r *repair) weigh(in *rule.Inquiry, name string) {
	calls := query.NewCallGraph(in.Package)
	scene := calls.SceneOf(r.flow)
	changed, other := &r.patch.Subject, r.patch.Reversed
	if r.check == swapped && r.patch.Fork() != nil {
		changed, other = &r.patch.Base, r.patch.Sent
	}
	changes := r.flow.Pending(changed, r.patch.Event)
	r.doubts.If(!r.areMeant(scene, changes) || slices.ContainsFunc(other, isOfField),
		"that all that is written to %s after the new base is meant to be stored, and nothing before it", name)
	if !r.flow.IsSurelyLocked(r.patch.Event) {
		r.weighOtherWriters(scene, changes, name)
	} else {
		r.doubts.If(slices.ContainsFunc(changes, r.sendsMore), "that the stored %s has no field that its Go type lacks, in what the patch replaces", name)
		r.doubts.If(scene.Reads(query.ChangesWithEachSave) || slices.ContainsFunc(changes, func(change query.Change) bool { return scene.BuildsOn(change.Field) }),
			"that the next round, which the patch now sets off, does not change %s again", name)
	}
	r.doubts.If(slices.ContainsFunc(changes, func(change query.Change) bool { return change.Clears }),
		"that the server has no default for a field that the patch removes")
	// A base that is changed by hand is a way to have a field sent, or an entry deleted.
	r.doubts.If(r.check == swapped && (scene.IsGiven || slices.ContainsFunc(changes, func(change query.Change) bool { return slices.Contains(change.Field, access.Elem) })),
		"that the base is not changed on purpose, to have the patch send or delete a field")
	r.doubts.If(r.patch.Is(model.Strategic) && (r.target() == nil || r.target().Shape != heap.BuiltIn),
		"that %s is of a built-in kind, as the server takes a strategic patch for no other", name)
	r.doubts.If(r.flow.IsBuilt(&r.patch.Subject, r.patch.Event),
		"that no field of %s is meant to be set to its zero value, which a patch of a built object cannot say", name)
	r.doubts.If(len(scene.Saves) > 1 || slices.ContainsFunc(r.flow.Certain(timeline.Snapshot), r.isOtherCopy),
		"that no other copy or save of %s relies on the server keeping the old version", name)
	r.doubts.If(r.targetType() == nil || !calls.CopiesFaithfully(r.targetType()) || r.copied != nil && types.IsInterface(r.TypeOf(r.copied)),
		"that DeepCopy copies all of %s, and meets only JSON values", name)
	if r.copied != nil {
		r.doubts.If(r.mayCopyNil(changed), "that %s is not nil on line %d", name, r.Line(r.taken))
	}
	r.doubts.IfRuled(scene)
	r.doubts.IfOpen(scene, "changes %s too, tries the patch again, or relies on the change being lost", name)
}

// isOfField leaves out the write that fills a shallow copy.
func isOfField(change query.Change) bool { return len(change.Field) > 0 }

func (r *repair) isOtherCopy(snapshot *timeline.Event) bool {
	return !snapshot.Shallow && snapshot != r.patch.Fork()
}

// areMeant reports whether the patch is there for all the changes: each follows the new base,
// is to one part that the patch stores, and is not read. A late base must have left the patch empty.
func (r *repair) areMeant(scene *query.Scene, changes []query.Change) bool {
	if r.taken == nil || r.check == lateBase && !r.patch.IsEmpty() {
		return false
	}
	stretch, isOwn := r.flow.Stretch(r.taken.Pos(), r.call.End())
	return isOwn && !slices.ContainsFunc(changes, func(change query.Change) bool {
		isMeant := change.SetsValue() && !change.IsDefault() && !change.InConversion && !r.replacesWhole(change) || change.MakesMissingMap(r.targetType())
		isInPart := change.Field.Part() == changes[0].Field.Part() && change.Field.Part()&r.patch.Stores != 0
		return !isMeant || !isInPart || !stretch.Has(change.Event) || scene.ReadsAfter(change.Site, change.Field.Overlaps)
	})
}

func (r *repair) replacesWhole(change query.Change) bool {
	return change.Manner.Replaces() && (model.HasSeveralFields(r.targetType(), change.Field) || model.IsMap(r.targetType(), change.Field))
}

// weighOtherWriters is for a patch without a lock, whose object may be out of date. That does no harm
// if each change sets one scalar, and depends on nothing but the name.
func (r *repair) weighOtherWriters(scene *query.Scene, changes []query.Change, name string) {
	for _, change := range changes {
		r.doubts.If(r.sendsMore(change),
			"that no other writer has changed %s since it was read, as the patch may replace all of it", change.Field.Collection())
	}
	r.doubts.If(slices.ContainsFunc(r.lost, func(change query.Change) bool { return change.Site != r.lost[0].Site }),
		"that the changed fields need not agree, as the patch leaves out those that an outdated %s already has", name)
	r.doubts.If(len(scene.Callbacks) > 0, "that the function which is called back sets off no other write to %s, which the patch would undo", name)
	r.doubts.If(scene.Reads(func(read access.Field) bool { return !model.IsName(read) }),
		"that no other writer has changed what is read from %s, which the patch does not check", name)
}

// sendsMore reports whether the patch for a change holds more than one scalar.
func (r *repair) sendsMore(change query.Change) bool {
	return change.SetsValue() && (!change.Manner.Replaces() || !model.IsSentAlone(r.targetType(), change.Field) || r.replacesList(change))
}

// replacesList reports whether sending the change sends a whole list.
func (r *repair) replacesList(change query.Change) bool {
	isMerged := r.patch.Is(model.Strategic) && change.Field.Part() == access.Metadata
	return change.Manner.Visible() && !isMerged && model.IsInList(r.targetType(), change.Field)
}

func (r *repair) targetType() types.Type {
	if r.target() == nil {
		return nil
	}
	return r.target().Type
}

// mayCopyNil reports whether the new copy could panic where the code did not.
func (r *repair) mayCopyNil(changed *timeline.Operand) bool {
	stretch, _ := r.flow.Stretch(r.taken.Pos(), r.call.End())
	return changed.Object() != nil && stretch.ToleratesNil(changed.Object())
}
