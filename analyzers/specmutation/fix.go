package specmutation

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/access"
	"github.com/aliaslint/aliaslint/internal/edit"
	"github.com/aliaslint/aliaslint/internal/flow"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/syntax"
	"github.com/aliaslint/aliaslint/internal/timeline"
)

// fix sends the spec as it was read with each save, and gives the object its
// working spec back afterwards, since the rest of the reconcile may read that.
func (b *bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	if d := edit.DeclAt(pass, b.statement.Position); d != nil {
		if remedy, edits := b.saveStoredSpec(d.NewFix()); edits != nil {
			return remedy, edits
		}
	}
	save := b.strays[0].Save
	return fmt.Sprintf("make this change to a deep copy of %s that is never saved, or move it after the Update at %s",
		syntax.Name(pass, save.Subject.Object()), edit.Where(save.Chain.Last().Position, b.statement.Position)), nil
}

func (b *bug) saveStoredSpec(fix *edit.Fix) (string, []analysis.TextEdit) {
	save := b.strays[0].Save
	changes, saves := b.extent()
	first, call := fix.First(changes), fix.Call(save.Chain)
	if first == nil || call == nil || save.Subject.Object() == nil || !b.isSelfContained(fix, changes, saves) {
		return "", nil
	}
	object := fix.Argument(call, save.Subject.Object().Type)
	spec, _, _ := types.LookupFieldOrMethod(save.Subject.Object().Type, true, nil, "Spec")
	if object == nil || spec == nil || !edit.HasDeepCopy(spec.Type()) {
		return "", nil
	}
	place, _ := fix.PlaceOf(object)
	last := fix.Call(saves[len(saves)-1].Chain)
	point := fix.Above(first, last)
	if point == nil || !fix.IsStable(place, point, last) || fix.IsTestedForNil(place, point, last) || b.isRefilled(fix, saves, point, last) {
		return "", nil
	}

	field, stored := fix.Text(object)+".Spec", fix.Name("storedSpec", 0)
	fix.InsertBefore(point, stored+" := "+fix.CopyOf(field, spec.Type(), point))
	for rank, request := range saves {
		call := fix.Call(request.Chain)
		if argument, _ := fix.PlaceOf(fix.Argument(call, save.Subject.Object().Type)); argument != place ||
			call.Pos() < first.End() || !edit.Within(call, fix.Parent(point)) || fix.Repeats(call, point) || computesArguments(fix, call, place) {
			return "", nil
		}
		// The reply may be decoded into what it is given, and another save needs it again.
		send := field + " = " + stored
		if len(saves) > 1 {
			send = field + " = " + fix.CopyOf(stored, spec.Type(), call)
		}
		if !fix.Outlives(place, call) {
			fix.Bracket(call, []string{send}, nil, true)
			continue
		}
		working := fix.Name("workingSpec", rank)
		fix.Bracket(call, []string{working + " := " + field, send}, []string{field + " = " + working}, isSeenOnError(fix, place, call))
	}
	return fmt.Sprintf("keep a copy of %s above line %d, and send that with the Update on line %d", field, fix.Line(point), fix.Line(call)), fix.Edits()
}

// extent returns all the stray changes to the object, which share one fix, and
// all the requests that may store its spec afterwards.
func (b *bug) extent() (changes []flow.Change, saves []*timeline.Event) {
	object := b.strays[0].Save.Subject
	for _, stray := range b.flow.StraySpecs() {
		if stray.Save.Subject.Overlaps(object) {
			changes = append(changes, stray.Change)
		}
	}
	for _, request := range b.flow.Landmarks {
		if request.Kind == timeline.Request && request.Stores&access.Spec != 0 && request.Subject.Overlaps(object) && b.follows(changes, request) {
			saves = append(saves, request)
		}
	}
	slices.SortStableFunc(saves, func(x, y *timeline.Event) int { return x.Chain.Compare(y.Chain.Position) })
	return changes, slices.CompactFunc(saves, func(x, y *timeline.Event) bool { return x.Chain.Position == y.Chain.Position && x.Verb == y.Verb })
}

func (b *bug) follows(changes []flow.Change, e *timeline.Event) bool {
	return slices.ContainsFunc(changes, func(change flow.Change) bool { return b.flow.Before(change.Event, e) })
}

// isSelfContained reports whether the saves are only about metadata, and nothing
// but the changes and plain reads depends on the working spec.
func (b *bug) isSelfContained(fix *edit.Fix, changes []flow.Change, saves []*timeline.Event) bool {
	if slices.ContainsFunc(b.strays, func(stray flow.StraySpec) bool { return stray.Metadata == nil || stray.Via != nil }) {
		return false
	}
	first := fix.First(changes)
	for _, save := range saves {
		if save.Verb != model.Update || fix.Call(save.Chain) == nil || !fix.IsDirect(save.Chain) && b.usesSpec(save) {
			return false
		}
	}
	for _, e := range b.flow.Events {
		// A spec change that may be meant would be dropped along with the others.
		if field, ok := b.fieldOf(e); ok && e.Kind == timeline.Write && e.Manner.Visible() && field.IsSpec() && !flow.Holds(changes, flow.Change{Event: e}) &&
			!slices.ContainsFunc(changes, func(change flow.Change) bool { return change.Site == e.Site }) &&
			fix.Happens(e, first, fix.Call(saves[len(saves)-1].Chain)) {
			return false
		}
		// The server no longer has the working spec, so another reply takes it away.
		if e.Replies() && e.Subject.Overlaps(saves[0].Subject) && !slices.Contains(saves, e) && b.follows(changes, e) && !isFinal(fix, e) {
			return false
		}
	}
	return true
}

// isFinal reports whether the function returns as soon as a request has succeeded.
func isFinal(fix *edit.Fix, request *timeline.Event) bool {
	call := fix.Call(request.Chain)
	if call == nil || !fix.IsDirect(request.Chain) {
		return false
	}
	place, ok := fix.PlaceOf(fix.Argument(call, request.Subject.Object().Type))
	return ok && !fix.Outlives(place, call)
}

// usesSpec reports whether the helper that makes a save may look at the spec or change it.
func (b *bug) usesSpec(save *timeline.Event) bool {
	return slices.ContainsFunc(b.flow.Events, func(e *timeline.Event) bool {
		if e.Site != save.Site || e == save {
			return false
		}
		if e.Kind.IsLandmark() {
			return true
		}
		field, ok := b.fieldOf(e)
		return ok && field.Part() != access.Metadata
	})
}

// fieldOf returns the field of the object that a write or a read is about.
func (b *bug) fieldOf(e *timeline.Event) (access.Field, bool) {
	if e.Kind.IsLandmark() {
		return nil, false
	}
	return b.strays[0].Save.Subject.FieldOf(e.At)
}

// isRefilled reports whether a reply may bring a newer version, over which the kept spec must not be stored.
func (b *bug) isRefilled(fix *edit.Fix, saves []*timeline.Event, from, to ast.Node) bool {
	return slices.ContainsFunc(b.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Subject.Overlaps(saves[0].Subject) && !slices.Contains(saves, e) && fix.Happens(e, from, to)
	})
}

// computesArguments reports whether evaluating the arguments of a save may read the spec.
func computesArguments(fix *edit.Fix, call *ast.CallExpr, place edit.Place) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		if object, _ := fix.PlaceOf(arg); object == place {
			return false
		}
		inner, isCall := arg.(*ast.CallExpr)
		return isCall && len(inner.Args) > 0 || fix.Mentions(arg, place.Field("Spec"))
	})
}

// isSeenOnError reports whether anything can look at the object after the save has failed.
func isSeenOnError(fix *edit.Fix, place edit.Place, call *ast.CallExpr) bool {
	check, ok := fix.Leading(call).(*ast.IfStmt)
	return !ok || !fix.IsLocal(place) || fix.Mentions(check.Body, place) || edit.Has[*ast.DeferStmt](fix.Root) ||
		len(fix.Spread([]edit.Place{place}, edit.Place{})) > 1
}
