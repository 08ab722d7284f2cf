package mergefrom

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// weigh records what the edit assumes about the object of that name. The mended patch
// holds all that is written from where the base is taken, so each doubt is about that stretch.
func (r *repair) weigh(in *rule.Inquiry, name string) {
	changed := &r.patch.Subject
	if r.check == swapped && r.patch.Fork() != nil {
		changed = &r.patch.Base
	}
	own := query.Sighting{Flow: r.flow, Request: r.patch.Event}
	for _, seen := range append(query.SightingsByCallers(r.callers, r.patch.Event), own) {
		r.weighSurroundings(seen, name)
	}
	for _, change := range r.changes() {
		r.weighChange(change, changed)
	}
	r.doubts.If(slices.ContainsFunc(r.flow.Landmarks, func(e *timeline.Event) bool {
		isOfChanged := e.Subject.Object() != nil && slices.ContainsFunc(changed.Objects, e.Subject.Object().Within)
		return e.Kind == timeline.Snapshot && !e.Shallow && isOfChanged && r.flow.MayPrecede(e, r.patch.Event) &&
			!slices.Contains(slices.Concat(r.patch.Base.Roots(), r.patch.Subject.Roots()), e.At.Root)
	}), "that the other copy of %s is neither saved later nor the source of the change", name)
	if r.taken == nil {
		return
	}

	stretch, isOwn := r.flow.Stretch(r.taken.Pos(), r.call.End())
	if _, isCalledNow := r.patch.Site.(*ssa.Call); !isOwn || !isCalledNow || len(changed.Objects) != 1 {
		r.doubts.Add("that all that is written to %s from line %d on is meant to be stored", name, r.Line(r.taken))
		return
	}
	written := slices.DeleteFunc(stretch.Touching(changed, timeline.Write), func(change query.Change) bool {
		return change.Manner == timeline.Prepares || change.Field.Part()&(r.patch.Stores|access.Identity) == 0 ||
			r.check == shallowBase && query.Holds(r.patch.Sent, change)
	})
	r.doubts.If(!r.areMeant(written, stretch, changed) || stretch.LosesSight(changed),
		"that all that is written to %s from line %d on is meant to be stored", name, r.Line(r.taken))
	r.doubts.If(r.leavesBehind(written, stretch, changed), "that nothing written to %s above line %d is meant to be stored", name, r.Line(r.taken))
	var supplied []*timeline.Event
	if len(written) == 1 && written[0].Manner == timeline.Supplied {
		supplied = append(supplied, written[0].Event)
	}
	r.doubts.If(!r.flow.IsPrivate(changed) && stretch.MayYield(supplied...),
		"that %s may be read on line %d without a further lock, and nothing else changes it until the patch", name, r.Line(r.taken))
	if r.copied != nil {
		r.weighCopy(in, stretch, changed, name)
	}
}

// weighChange asks what storing a change may take from other writers. Only a lock shows that the object is the server's latest.
func (r *repair) weighChange(change query.Change, changed *timeline.Operand) {
	r.doubts.If(change.Manner.Replaces() && r.target() != nil && model.HasSeveralFields(r.target().Type, change.Field),
		"that all of %s is meant to be replaced, and its other fields deleted", change.Field)
	r.doubts.If(change.Manner.Replaces() && r.target() != nil && model.IsMap(r.target().Type, change.Field),
		"that all of %s is meant to be replaced, and its other entries deleted", change.Field)
	if r.flow.IsSurelyLocked(r.patch.Event) || !change.Manner.Visible() {
		return
	}
	r.doubts.If(slices.Contains([]string{"delete", "clear", "maps.DeleteFunc"}, change.Chain.Last().Callee),
		"that %s keeps an entry, as the patch for an emptied map deletes other writers' entries too", change.Field.Collection())
	if r.replacesList(change) {
		r.doubts.Add("that no other writer has changed %s since it was read, as a merge patch replaces a whole list", change.Field.Collection())
		return
	}
	isLookedAt := func(seen query.Sighting, object *timeline.Operand, before ssa.Instruction) bool {
		return slices.ContainsFunc(seen.Flow.Looks(object, change), func(look ssa.Instruction) bool {
			return look == change.Site || seen.Flow.Layout.Leads(look, before)
		})
	}
	r.doubts.If(isLookedAt(query.Sighting{Flow: r.flow}, changed, change.Site) ||
		slices.ContainsFunc(query.SightingsByCallers(r.callers, r.patch.Event), func(seen query.Sighting) bool {
			return isLookedAt(seen, &seen.Request.Subject, seen.Request.Site)
		}), "that no other writer has changed %s since it was read, as the change depends on its old value", change.Field.Collection())
}

// weighSurroundings looks at the patch from its own function, or from a caller.
func (r *repair) weighSurroundings(seen query.Sighting, name string) {
	r.doubts.If(seen.MayRecur() && !r.isTakenBeforeRetry(), "that a failed patch is not tried again without reading %s anew", name)
	r.doubts.If(seen.Flow.IsBuilt(&seen.Request.Subject, seen.Request),
		"that no field of %s is meant to be set to its zero value, which a patch of a built object cannot say", name)
	r.doubts.If(slices.ContainsFunc(seen.LaterOnTwins(), (*timeline.Event).Saves), "that no older copy of %s is saved afterwards", name)
	r.doubts.If(seen.Flow.ReadsVersion(), "that nothing relies on the resourceVersion that %s has before the patch", name)
	r.doubts.If(len(seen.LaterOnOlderBase()) > 0, "that a later patch of %s may send the change again, and the resourceVersion with it", name)
	r.doubts.If(slices.ContainsFunc(seen.Flow.Pending(&seen.Request.Subject, seen.Request), func(change query.Change) bool {
		return change.Manner.Visible() && len(change.Field) > 1 && model.Version.Contains(change.Field)
	}), "that %s holds all of the version whose resourceVersion it is given", name)
	if seen.Request == r.patch.Event {
		return
	}
	r.doubts.If(slices.ContainsFunc(seen.EarlierChanges(), func(change query.Change) bool { return change.Field.Part()&r.patch.Stores != 0 }),
		"that what callers write to %s beforehand is not meant to be stored", name)
	r.doubts.If(slices.ContainsFunc(seen.Flow.Touching(&seen.Request.Subject, timeline.Write), func(change query.Change) bool {
		isSupplied := change.Site == seen.Request.Site && !query.FromOneCall(change.Event, seen.Request) && change.Manner != timeline.Prepares
		return isSupplied && (!isDeliberate(change) || r.replacesList(change))
	}) || slices.ContainsFunc(seen.Flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Site == seen.Request.Site && !query.FromOneCall(e, seen.Request) && e.Subject.Overlaps(seen.Request.Subject)
	}), "that all that the callers' functions write to %s is meant to be stored, lists as a whole", name)
}

func (r *repair) isTakenBeforeRetry() bool {
	return r.taken != nil && r.isRetriedAsItIs() && !fix.Within(r.taken, fix.Enclosing[*ast.FuncLit](r.Decl, r.call))
}

// replacesList reports whether sending the change sends a whole list.
func (r *repair) replacesList(change query.Change) bool {
	var object types.Type
	if r.target() != nil {
		object = r.target().Type
	}
	isMerged := r.patch.Is(model.Strategic) && change.Field.Part() == access.Metadata
	return change.Manner.Visible() && !isMerged && model.IsInList(object, change.Field)
}

// isDeliberate reports whether a change is in sight, and of no kind that programs make for their own use.
func isDeliberate(change query.Change) bool {
	return change.SetsValue() && !isSpecDefault(change) && !change.InDefaulter && !change.InConversion && !change.HandedOn
}

// areMeant reports whether the code shows that the patch is there for all these changes. It does for a
// single one. Several must be to one part of the object, and the function has no other use for them.
func (r *repair) areMeant(written []query.Change, stretch query.Stretch, changed *timeline.Operand) bool {
	if len(written) == 1 && written[0].Manner == timeline.Supplied {
		return true
	}
	if len(written) == 0 || r.check == lateBase && !r.patch.IsEmpty() {
		return false
	}
	isSingle := !slices.ContainsFunc(written, func(change query.Change) bool { return change.Site != written[0].Site })
	return !slices.ContainsFunc(written, func(change query.Change) bool {
		isUsed := slices.ContainsFunc(r.flow.Looks(changed, change), func(look ssa.Instruction) bool {
			return r.flow.Layout.Precedes(change.Site, look) && r.flow.Layout.Precedes(look, r.patch.Site)
		}) || slices.ContainsFunc(stretch.Touching(changed, timeline.Read), func(read query.Change) bool {
			return read.Field.Overlaps(change.Field) && r.flow.Layout.Precedes(change.Site, read.Site)
		})
		return !isDeliberate(change) || change.Field.Part() != written[0].Field.Part() || !isSingle && (isUsed || stretch.MayYield() || stretch.Prints(changed))
	})
}

// leavesBehind reports whether an earlier change stays in the base. A default may, unless it hides a later change.
func (r *repair) leavesBehind(written []query.Change, stretch query.Stretch, changed *timeline.Operand) bool {
	return slices.ContainsFunc(r.flow.Pending(changed, r.patch.Event), func(earlier query.Change) bool {
		if stretch.Has(earlier.Event) || earlier.Manner == timeline.Prepares || earlier.Field.Part()&r.patch.Stores == 0 {
			return false
		}
		return !isSpecDefault(earlier) || slices.ContainsFunc(written, func(change query.Change) bool { return change.Field.Collection().Overlaps(earlier.Field) })
	})
}

// weighCopy asks whether the new copy can be taken, and is one of the object that is patched.
func (r *repair) weighCopy(in *rule.Inquiry, stretch query.Stretch, changed *timeline.Operand, name string) {
	object, t := changed.Object(), r.TypeOf(r.copied)
	place, _ := r.Source(r.copied)
	isVariable := fix.Is[*ast.Ident](fix.Bare(r.copied))
	// DeepCopy of a nil pointer is nil, as controller-gen writes it.
	takesNil := fix.Is[*ast.Ident](r.copied) && ssax.Is[*types.Pointer](t) && !r.IsTestedForNil(place, r.taken, r.call)
	r.doubts.If(!takesNil && stretch.ToleratesNil(object), "that %s is not nil on line %d", name, r.Line(r.taken))
	isRebound := slices.ContainsFunc(r.Assignments(place), func(target ast.Expr) bool {
		return fix.Enclosing[*ast.FuncLit](r.Decl, target) != fix.Enclosing[*ast.FuncLit](r.Decl, r.call) && r.Defs[asName(target)] == nil
	})
	r.doubts.If(isRebound || !isVariable && stretch.WritesBeside(changed), "that %s stays the same object from line %d on", name, r.Line(r.taken))
	var fields []access.Field
	for _, change := range r.changes() {
		fields = append(fields, change.Field)
	}
	r.doubts.If(query.NewCallGraph(in.Package).CopyMayMiss(cmp.Or(object.Type, t), fields), "that the DeepCopy method of %s copies every field in depth", name)
	r.doubts.If(object.Shape == heap.Unstructured && slices.ContainsFunc(changed.Content.Alternatives(), func(term heap.Term) bool { return term.Loc.Root.Kind != heap.Reply }),
		"that %s holds only JSON values, as DeepCopy panics on an int", name)
}

func asName(expr ast.Expr) *ast.Ident {
	name, _ := expr.(*ast.Ident)
	return name
}
