package specmutation

import (
	"go/ast"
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

// weigh records what the edit assumes. It keeps all that is written to the spec from the
// server, which is harmless only if the next reconcile makes the same values again.
func (r *repair) weigh(in *rule.Inquiry) {
	name, steps := r.Text(r.object), r.calls()
	stretch, isOwn := r.flow.Stretch(r.point.Pos(), steps[len(steps)-1].call.End())
	// Of two statements that fill in the spec, one may be there to pin its value.
	isOneStep := !slices.ContainsFunc(r.strays, func(s stray) bool { return s.Site != r.strays[0].Site })
	isForMemory := isOwn && isOneStep && len(r.subject.Objects) == 1 && !stretch.LosesSight(r.subject) &&
		!slices.ContainsFunc(r.requests, func(save *timeline.Event) bool { return storesSpec(save) && !r.isForFinalizers(in, save) })
	r.doubts.If(!isForMemory, "that nothing written to %s.Spec from line %d on is meant to be stored", name, r.Line(r.point))
	if isOwn {
		r.doubts.If(stretch.ToleratesNil(r.subject.Object()) && !r.isReadAbove(), "that %s is not nil on line %d", name, r.Line(r.point))
		r.doubts.If(!r.flow.IsPrivate(r.subject) && !r.isReadAbove() && stretch.MayYield() || !fix.Is[*ast.Ident](r.object) && stretch.WritesBeside(r.subject),
			"that nothing else changes %s from line %d on", name, r.Line(r.point))
	}
	spec, _, _ := types.LookupFieldOrMethod(r.subject.Object().Type, true, nil, "Spec")
	var fields []access.Field
	for _, s := range r.strays {
		fields = append(fields, s.Field[min(1, len(s.Field)):])
	}
	r.doubts.If(query.NewCallGraph(in.Package).CopyMayMiss(spec.Type(), fields), "that the DeepCopy method of the spec copies every field in depth")
	for _, s := range steps {
		r.weighStep(s)
		for _, e := range s.requests {
			r.weighSurroundings(in, e, name)
		}
	}
	r.doubts.If(r.mayNeedAdmittedSpec(in), "that no admission webhook adds to the spec of %s when it is saved", name)
	r.doubts.If(r.shapesMetadata(), "that the saved metadata need not agree with the stored spec")
	r.doubts.If(len(r.exposed) > 0, "that the code on %s has no use for the working spec of %s", fix.Lines(r.exposed), name)
	r.doubts.If(len(r.unrestored) > 0, "that the working spec is not needed after a reply on %s", fix.Lines(r.unrestored))
}

// mayNeedAdmittedSpec reports whether the spec in the reply to a save, which the edit
// drops, is saved again, or is read for more than the changed fields.
func (r *repair) mayNeedAdmittedSpec(in *rule.Inquiry) bool {
	isOther := func(read query.Change) bool {
		return read.Field.Part()&access.Spec != 0 && !slices.ContainsFunc(r.strays, func(s stray) bool { return len(s.Field) > 1 && s.Field.Contains(read.Field) })
	}
	return slices.ContainsFunc(r.requests, func(save *timeline.Event) bool {
		sightings := append(query.SightingsByCallers(in.Flows, save), query.Sighting{Flow: r.flow, Request: save})
		return storesSpec(save) && (slices.ContainsFunc(r.requests, func(later *timeline.Event) bool { return storesSpec(later) && r.flow.Before(save, later) }) ||
			slices.ContainsFunc(sightings, func(seen query.Sighting) bool {
				return slices.ContainsFunc(seen.ReadsAfter(), isOther) || takesWholeSpecAfter(seen)
			}))
	})
}

// takesWholeSpecAfter reports whether a spec is read as one value after a request, which leaves no event.
func takesWholeSpecAfter(seen query.Sighting) bool {
	return slices.ContainsFunc(query.Afterwards(seen.Request.Site), func(instr ssa.Instruction) bool {
		field, ok := instr.(*ssa.FieldAddr)
		return ok && ssax.FieldOf(field).Name() == "Spec" && len(ssax.Users[*ssa.UnOp](field)) > 0
	})
}

// shapesMetadata reports whether a change to the metadata, such as the name of a finalizer, is computed from a changed field, or depends on a test of one.
func (r *repair) shapesMetadata() bool {
	return slices.ContainsFunc(r.strays, func(s stray) bool {
		return slices.ContainsFunc(r.flow.Looks(&s.save.Subject, s.Change), func(look ssa.Instruction) bool {
			return look != s.Site && slices.ContainsFunc(r.metadataOf(s.save), func(change query.Change) bool {
				return query.Feeds(look, change.Site) || r.flow.Layout.Precedes(s.Site, look) && decides(look, change.Site)
			})
		})
	})
}

// decides reports whether what look yields goes into a branch on the way to a statement.
func decides(look, statement ssa.Instruction) bool {
	for block := statement.Block().Idom(); block != nil; block = block.Idom() {
		if query.Feeds(look, block.Instrs[len(block.Instrs)-1]) {
			return true
		}
	}
	return false
}

// isReadAbove reports whether the function fills the object from the server before it copies the spec.
func (r *repair) isReadAbove() bool {
	return slices.ContainsFunc(r.flow.Landmarks, func(get *timeline.Event) bool {
		return get.Verb == model.Get && get.Subject.Is(*r.subject) && query.PosOf(get.Site) < r.point.Pos() && get.Site.Block().Dominates(r.strays[0].Site.Block())
	})
}

// isForFinalizers reports whether a save has nothing to store but finalizers and fixed defaults.
// A label or an annotation may record that the spec has been changed.
func (r *repair) isForFinalizers(in *rule.Inquiry, save *timeline.Event) bool {
	return !slices.ContainsFunc(r.flow.Pending(&save.Subject, save), func(change query.Change) bool {
		switch {
		case change.Field.Part() == access.Status, change.Field.IsLifecycle():
			return false
		case change.Manner == timeline.Prepares && change.Field.IsSpec() && change.IsDefault():
			return false
		}
		return !query.Holds(r.changes(), change) || !isFixedDefault(in, change)
	})
}

// isFixedDefault reports whether a change fills an empty field with a value that is the same each
// time. A generated or looked-up value may be meant to be stored once. The defaulting method
// of another package is taken at its word.
func isFixedDefault(in *rule.Inquiry, change query.Change) bool {
	d := fix.DeclAt(in.Pass, change.Chain.Last().Position)
	if d == nil || change.Manner == timeline.Alters && change.InDefaulter {
		return change.InDefaulter
	}
	assignment, ok := d.Stmt(change.Chain).(*ast.AssignStmt)
	return ok && change.IfEmpty && len(assignment.Rhs) == 1 && isFixed(d, assignment.Rhs[0])
}

// isFixed reports whether expr is made of constants alone.
func isFixed(d *fix.Decl, expr ast.Expr) bool {
	return !slices.ContainsFunc(slices.Collect(ast.Preorder(expr)), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return !d.Types[node.Fun].IsType() && !d.Types[node.Fun].IsBuiltin() && !model.ReturnsPointerTo(d.Callee(node))
		case *ast.Ident:
			_, isVariable := d.PlaceOf(node)
			return isVariable
		}
		return false
	})
}

// weighStep asks what could see the object while it has the stored spec, or after a reply that is not made good.
func (r *repair) weighStep(s step) {
	during, isOwn := r.flow.Stretch(s.call.Pos(), s.call.End())
	switch {
	case !s.saves() && !r.isSpecReadAfter(s):
		if r.isReachableAfter(s) {
			r.unrestored = append(r.unrestored, r.Line(s.call))
		}
	case !s.saves() && r.canBracket(s):
		r.doubts.If(slices.ContainsFunc(s.requests, func(e *timeline.Event) bool { return e.Verb != model.Update }),
			"that a newer spec in the reply on line %d can wait for the next reconcile", r.Line(s.call))
		fallthrough
	case s.saves():
		usesSpec := len(r.specAccesses(s, timeline.Read))+len(r.specAccesses(s, timeline.Write)) > 0
		if !isOwn || usesSpec || !r.IsOnlyCall(s.call) || during.MayYield() || !r.IsDirect(s.requests[0].Chain) && r.isHandedToLibrary(s) {
			r.exposed = append(r.exposed, r.Line(s.call))
		}
	}
}

// isHandedToLibrary reports whether the helper that saves may show the object to code whose reads leave no event.
func (r *repair) isHandedToLibrary(s step) bool {
	during, _ := r.flow.Stretch(s.call.Pos(), s.call.End())
	return during.Encodes() || slices.ContainsFunc(s.call.Args, func(arg ast.Expr) bool { return ssax.Is[*types.Signature](r.TypeOf(arg)) }) ||
		slices.ContainsFunc(r.flow.Landmarks, func(e *timeline.Event) bool { return e.Kind != timeline.Request && during.Has(e) })
}

// weighSurroundings asks who relies on the server having the working spec, here and in the callers.
func (r *repair) weighSurroundings(in *rule.Inquiry, request *timeline.Event, name string) {
	own := query.Sighting{Flow: r.flow, Request: request}
	r.doubts.If(len(own.LaterOnTwins()) > 0, "that no later request expects the server to have the working spec of %s", name)
	r.doubts.If(own.MayRecur(), "that each round starts from the spec that the server has")
	for _, seen := range query.SightingsByCallers(in.Flows, request) {
		isOutside := func(e *timeline.Event) bool { return e.Site != seen.Request.Site }
		r.doubts.If(slices.ContainsFunc(slices.Concat(seen.LaterReplies(), seen.LaterOnTwins()), isOutside) || seen.MayRecur(),
			"that callers neither save the working spec of %s nor need it after their own requests", name)
		r.doubts.If(slices.ContainsFunc(seen.EarlierChanges(), func(change query.Change) bool { return change.Field.Part() != access.Status }),
			"that what callers write to %s beforehand does not depend on the working spec being stored", name)
	}
}
