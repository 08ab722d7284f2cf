package writeback

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
)

// weighRestore records what putting the parts back over the reply assumes. It assumes nothing if the scene is
// closed, its saves are two updates of different parts, and what is restored has no other use than to be stored.
func (r *repair) weighRestore(parts []part) {
	name, object := r.Text(r.object), r.request.Subject.Object()
	calls := query.NewCallGraph(r.in.Package)
	scene := calls.SceneOf(r.flow)
	for _, p := range parts {
		restored := p.read(name)
		r.doubts.If(!r.isVersionChecked() || r.request.Verb == model.Create || object.Shape != heap.Custom,
			"that the reply on line %d has nothing newer in %s", r.Line(r.call), restored)
		r.doubts.If(!r.isOnlyForSaving(scene, p), "that all that is pending in %s is meant to be stored, and seen by the code after line %d", restored, r.Line(r.call))
	}
	r.doubts.If(slices.ContainsFunc(r.losses, func(lost loss) bool { return !lost.StoresGivenValue() || lost.Clears }),
		"that each restored value is final, and not just for the request on line %d", r.Line(r.call))
	isPair := len(scene.Saves) == 2 && scene.Saves[0] == r.request && r.request.Stores&scene.Saves[1].Stores == 0 &&
		scene.Saves[1].Subject.Is(r.request.Subject) && !slices.ContainsFunc(scene.Saves, func(save *timeline.Event) bool { return save.Verb != model.Update })
	r.doubts.If(!isPair, "that the later requests for %s neither erase the change again nor send it over another writer's", name)
	r.doubts.If(isPair && !r.flow.Inevitably(r.request, scene.Saves[1]), "that %s may keep the change where the second save is not made", name)
	r.doubts.If(isPair && r.goesOnAfterFailure(scene.Saves[1]), "that no change is meant only for the case that the request on line %d fails", r.Line(r.call))
	r.doubts.If(slices.ContainsFunc(r.flow.Pending(&r.request.Subject, r.request), mayReleaseObject),
		"that %s outlives the request on line %d, which may take away its last finalizer", name, r.Line(r.call))
	r.doubts.If(model.MayReuseStorage(r.in.Pass.Pkg) && !calls.CopiesFaithfully(r.TypeOf(r.object)), "that DeepCopy copies all of %s", name)
	r.doubts.If(scene.Reads(query.ChangesWithEachSave) || slices.ContainsFunc(parts, func(p part) bool { return scene.BuildsOn(p.field) }),
		"that the next round, which the save now sets off, does not change %s again", name)
	r.WeighBrackets(&r.doubts)
	r.doubts.IfRuled(scene)
	r.doubts.IfOpen(scene, "changes %s too, or relies on what the reply puts there", name)
}

// goesOnAfterFailure reports whether the later save is made even if the request fails, and so erases nothing.
func (r *repair) goesOnAfterFailure(later *timeline.Event) bool {
	block := r.request.Site.Block()
	return block == later.Site.Block() || slices.ContainsFunc(block.Succs, func(arm *ssa.BasicBlock) bool {
		call, isCall := ssax.CallOf(ssax.Stored(ssax.ZeroOn(block, arm)))
		hasSucceeded := isCall && call == r.request.Site
		return !hasSucceeded && (arm == later.Site.Block() || r.flow.Layout.Leads(arm.Instrs[0], later.Site))
	})
}

// mayReleaseObject reports whether a change may do anything to the finalizers but to add one.
func mayReleaseObject(change query.Change) bool {
	_, isByHand := change.Site.(*ssa.Store)
	return change.Field.IsLifecycle() && (isByHand || change.Removes || change.Manner != timeline.Alters)
}

// isOnlyForSaving reports whether each change in the part's section is one that the later save
// misses, and nothing reads the section once it is changed, or writes to it after the call.
func (r *repair) isOnlyForSaving(scene *query.Scene, p part) bool {
	subject, section := &r.request.Subject, p.field.Section()
	isLost := func(change query.Change) bool {
		return slices.ContainsFunc(r.losses, func(lost loss) bool {
			return lost.Event == change.Event && lost.IsSure() && lost.needed.Kind == timeline.Request && !lost.isSpecDefault()
		})
	}
	return p.typ != nil && !slices.ContainsFunc(r.flow.Pending(subject, r.request), func(change query.Change) bool {
		return change.Field.Part()&access.Identity != 0 || change.Field.Overlaps(section) &&
			(!isLost(change) && !change.MakesMissingMap(subject.Object().Type) || scene.ReadsAfter(change.Site, section.Overlaps))
	}) && !slices.ContainsFunc(slices.Concat(r.flow.Touching(subject, timeline.Write), r.flow.Touching(r.afterwards(), timeline.Write)), func(change query.Change) bool {
		return (change.Field.Overlaps(section) || change.Field.Part()&access.Identity != 0) && r.flow.Layout.Leads(r.request.Site, change.Site)
	})
}
