package specmutation

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// weigh records what the edit assumes. It assumes nothing if the scene is closed, its Update stores only finalizers
// and constants that the next reconcile fills in again, and nothing can tell the working spec from the reply's.
func (r *repair) weigh(in *rule.Inquiry) {
	name, save := r.Text(r.object), r.strays[0].save
	calls := query.NewCallGraph(in.Package)
	scene := calls.SceneOf(r.flow)
	r.doubts.If(!r.isForFinalizers(save), "that nothing written to %s.Spec from line %d on is meant to be stored", name, r.Line(r.point))
	r.doubts.If(!r.isFilledInEachRound(calls, scene), "that each later round fills in the same values")
	r.doubts.If(r.noticesEmptyField(scene), "that nothing counts on a later round finding the fields filled in")
	r.doubts.If(slices.ContainsFunc(r.strays, func(s stray) bool {
		return len(s.Field) > 1 && !model.IsOmittedWhenEmpty(r.subject.Object().Type, s.Field)
	}),
		"that the schema of %s accepts the empty values which are now sent", name)
	r.doubts.If(scene.SavesKindWithTwin() || r.hasOtherReader(calls), "that no other code needs to find the values in the stored spec")
	r.doubts.If(r.shapesMetadata(), "that the saved metadata need not agree with the stored spec")
	r.doubts.If(scene.IsGiven || scene.ReturnsMemory() || scene.Reads(r.isOtherField),
		"that nothing needs what the server adds to the spec of %s, or counts on it having the working spec", name)
	r.doubts.If(slices.ContainsFunc(scene.Saves, func(other *timeline.Event) bool {
		isStatusUpdate := other.Verb == model.Update && other.Stores == access.Status && other.Subject.Is(*r.subject) && r.flow.Before(save, other)
		return other != save && !isStatusUpdate
	}), "that no other request expects the server to have the working spec of %s", name)
	r.doubts.If(slices.ContainsFunc(scene.Saves, func(other *timeline.Event) bool {
		return r.readsSpecBeside(scene, other) || other != save && scene.ReadsAfter(other.Site, access.Field.IsSpec)
	}), "that the working spec is read only where the edit has kept it")
	r.doubts.If(len(r.unrestored) > 0, "that the working spec is not needed after a reply on %s", fix.Lines(r.unrestored))
	spec, _, _ := types.LookupFieldOrMethod(r.subject.Object().Type, true, nil, "Spec")
	r.doubts.If(!calls.CopiesFaithfully(spec.Type()), "that the DeepCopy method of the spec copies every field in depth")
	r.WeighBrackets(&r.doubts)
	r.doubts.IfRuled(scene)
	r.doubts.IfOpen(scene, "changes %s too, or needs the working spec during a request or after it", name)
}

// hasOtherReader reports whether another function may read a changed field as the server has it.
func (r *repair) hasOtherReader(calls *query.CallGraph) bool {
	return slices.ContainsFunc(calls.Sources(), func(other *ssa.Function) bool {
		return other != r.flow.SSA && slices.ContainsFunc(r.strays, func(s stray) bool {
			return calls.ReadsAsStored(other, r.subject.Object().Type, s.Field)
		})
	})
}

// readsSpecBeside reports whether the statement of a save may read the spec. Go does not say whether that is before the call.
func (r *repair) readsSpecBeside(scene *query.Scene, save *timeline.Event) bool {
	call := r.Call(save.Chain)
	return call == nil || r.Leading(call) == nil || scene.ReadsIn(r.Leading(call), access.Field.IsSpec)
}

// isForFinalizers reports whether an Update has nothing to store but finalizers, and the constants that one statement
// puts in empty fields. A label may record that the spec has been changed, and a second statement may pin a value.
func (r *repair) isForFinalizers(save *timeline.Event) bool {
	return save.Verb == model.Update && !slices.ContainsFunc(r.flow.Pending(&save.Subject, save), func(change query.Change) bool {
		isDefault := change.IsFallback && change.Site == r.strays[0].Site && query.Holds(r.changes(), change)
		return !isDefault && !change.Field.IsLifecycle()
	})
}

// isOtherField holds for all but the name, the lifecycle and the fields that are filled in.
func (r *repair) isOtherField(read access.Field) bool {
	return !model.IsName(read) && !read.IsLifecycle() && !slices.ContainsFunc(r.strays, func(s stray) bool { return len(s.Field) > 1 && s.Field.Contains(read) })
}

// isFilledInEachRound reports whether only an error that ends the round, or the field having a value, keeps the defaults from being set.
func (r *repair) isFilledInEachRound(calls *query.CallGraph, scene *query.Scene) bool {
	site := r.strays[0].Site
	call, isCall := site.(*ssa.Call)
	if len(calls.Callers(r.flow.SSA)) > 0 || isCall && (len(call.Call.Args) > 1 || scene.ReadsAt(site, access.Field.IsLifecycle) || !fillsIndependently(call)) {
		return false
	}
	return !slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.If](r.flow.SSA)), func(branch *ssa.If) bool {
		test, isTest := branch.Cond.(*ssa.BinOp)
		isOwn := !isCall && slices.Equal(site.Block().Preds, []*ssa.BasicBlock{branch.Block()}) && isTest && ssax.IsZero(test.Y)
		endsRound := isTest && ssax.IsError(test.X.Type()) && slices.ContainsFunc(branch.Block().Succs, func(arm *ssa.BasicBlock) bool {
			return len(arm.Succs) == 0 && arm != r.strays[0].save.Site.Block() && arm != site.Block()
		})
		return r.flow.Layout.Leads(branch, site) && !isOwn && !endsRound
	})
}

// fillsIndependently reports whether a helper sets each default whatever the others are. The scene vouches for one of another package.
func fillsIndependently(call *ssa.Call) bool {
	helper := call.Call.StaticCallee()
	return helper != nil && ssax.HasOnlyLoneIfs(helper) && len(slices.Collect(ssax.Instructions[*ssa.Call](helper))) == 0
}

// noticesEmptyField reports whether anything but the default's own test looks at a field before it is filled in,
// or that test decides more than the assignment.
func (r *repair) noticesEmptyField(scene *query.Scene) bool {
	site := r.strays[0].Site
	isFilled := func(read access.Field) bool { return read.Part() == access.Spec }
	var ownTest []ssa.Instruction
	if _, isCall := site.(*ssa.Call); !isCall {
		if ownTest = testThatDecidesOnly(site); ownTest == nil {
			return true
		}
	}
	return slices.ContainsFunc(query.Body(r.flow.SSA), func(instr ssa.Instruction) bool {
		return instr != site && !slices.Contains(ownTest, instr) && scene.ReadsAt(instr, isFilled) && !r.flow.Layout.Precedes(site, instr)
	})
}

// testThatDecidesOnly returns the comparison and the branch of an if statement whose only effect is the store, or nil.
func testThatDecidesOnly(store ssa.Instruction) []ssa.Instruction {
	body := store.Block()
	if len(body.Preds) != 1 || len(body.Succs) != 1 || !slices.Contains(body.Preds[0].Succs, body.Succs[0]) || len(ssax.Phis(body.Succs[0])) > 0 {
		return nil
	}
	hasOtherEffect := slices.ContainsFunc(body.Instrs, func(instr ssa.Instruction) bool {
		switch instr.(type) {
		case *ssa.FieldAddr, *ssa.UnOp, *ssa.Jump:
			return false
		}
		return instr != store
	})
	head := body.Preds[0].Instrs
	if hasOtherEffect || len(head) < 2 {
		return nil
	}
	return head[len(head)-2:]
}

// shapesMetadata reports whether a change to the metadata, such as the name of a finalizer, is computed from a changed field, or depends on a test of one.
func (r *repair) shapesMetadata() bool {
	return slices.ContainsFunc(r.strays, func(s stray) bool {
		return slices.ContainsFunc(r.flow.Looks(&s.save.Subject, s.Change), func(look ssa.Instruction) bool {
			return r.flow.Layout.Precedes(s.Site, look) && slices.ContainsFunc(r.metadataOf(s.save), func(change query.Change) bool {
				return look == change.Site || query.Feeds(look, change.Site) || decides(look, change.Site) || decides(look, s.save.Site)
			})
		})
	})
}

// decides reports whether what look yields goes into a branch on the way to a statement.
func decides(look, statement ssa.Instruction) bool {
	layout := ssax.NewLayout(look.Parent())
	return slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.If](look.Parent())), func(branch *ssa.If) bool {
		return layout.Leads(branch, statement) && query.Feeds(look, branch)
	})
}
