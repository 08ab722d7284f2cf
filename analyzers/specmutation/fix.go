package specmutation

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix sends the spec as it was read with each save, and gives the object its
// working spec back afterwards, since the rest of the reconcile may read that.
func (b *bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	if d := fix.DeclAt(pass, b.statement.Position); d != nil {
		if remedy, edits := b.saveStoredSpec(d.NewDraft()); edits != nil {
			return remedy, edits
		}
	}
	save := b.strays[0].save
	return fmt.Sprintf("make this change to a deep copy of %s that is never saved, or move it after the Update at %s",
		syntax.Name(pass, save.Subject.Object()), fix.Where(save.Chain.Last().Position, b.statement.Position)), nil
}

func (b *bug) saveStoredSpec(draft *fix.Draft) (string, []analysis.TextEdit) {
	save := b.strays[0].save
	changes, saves := b.extent()
	first, call := draft.First(changes), draft.Call(save.Chain)
	if first == nil || call == nil || save.Subject.Object() == nil || save.Subject.Object().Type == nil || !b.isSelfContained(draft, changes, saves) {
		return "", nil
	}
	object := draft.Argument(call, save.Subject.Object().Type)
	spec, _, _ := types.LookupFieldOrMethod(save.Subject.Object().Type, true, nil, "Spec")
	if object == nil || spec == nil || !fix.HasDeepCopy(spec.Type()) {
		return "", nil
	}
	place, _ := draft.PlaceOf(object)
	last := draft.Call(saves[len(saves)-1].Chain)
	point := draft.Above(first, last)
	if point == nil || !draft.IsStable(place, point, last) || draft.IsTestedForNil(place, point, last) || b.isRefilled(draft, saves, point, last) {
		return "", nil
	}

	field, stored := draft.Text(object)+".Spec", draft.Name("storedSpec", 0)
	draft.InsertBefore(point, stored+" := "+draft.CopyOf(field, spec.Type(), point))
	for rank, request := range saves {
		call := draft.Call(request.Chain)
		if argument, _ := draft.PlaceOf(draft.Argument(call, save.Subject.Object().Type)); argument != place ||
			call.Pos() < first.End() || !fix.Within(call, draft.Parent(point)) || draft.Repeats(call, point) || computesArguments(draft, call, place) {
			return "", nil
		}
		// The reply may be decoded into what it is given, and another save needs it again.
		send := field + " = " + stored
		if len(saves) > 1 {
			send = field + " = " + draft.CopyOf(stored, spec.Type(), call)
		}
		if !draft.Outlives(place, call) {
			draft.Bracket(call, []string{send}, nil, true)
			continue
		}
		working := draft.Name("workingSpec", rank)
		draft.Bracket(call, []string{working + " := " + field, send}, []string{field + " = " + working}, isSeenOnError(draft, place, call))
	}
	return fmt.Sprintf("keep a copy of %s above line %d, and send that with the Update on line %d", field, draft.Line(point), draft.Line(call)), draft.Edits()
}

// extent returns all the stray changes to the object, which share one fix, and
// all the requests that may store its spec afterwards.
func (b *bug) extent() (changes []query.Change, saves []*timeline.Event) {
	object := b.strays[0].save.Subject
	for _, s := range strays(nil, b.flow) {
		if s.save.Subject.Overlaps(object) {
			changes = append(changes, s.Change)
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

func (b *bug) follows(changes []query.Change, e *timeline.Event) bool {
	return slices.ContainsFunc(changes, func(change query.Change) bool { return b.flow.Before(change.Event, e) })
}

// isSelfContained reports whether the saves are only about metadata, and nothing
// but the changes and plain reads depends on the working spec.
func (b *bug) isSelfContained(draft *fix.Draft, changes []query.Change, saves []*timeline.Event) bool {
	if slices.ContainsFunc(b.strays, func(s stray) bool { return s.metadata == nil || s.Via != nil }) {
		return false
	}
	first := draft.First(changes)
	for _, save := range saves {
		if save.Verb != model.Update || draft.Call(save.Chain) == nil || !draft.IsDirect(save.Chain) && b.usesSpec(save) {
			return false
		}
	}
	for _, e := range b.flow.Events {
		// A spec change that may be meant would be dropped along with the others.
		if field, ok := b.fieldOf(e); ok && e.Kind == timeline.Write && e.Manner.Visible() && field.IsSpec() && !query.Holds(changes, query.Change{Event: e}) &&
			!slices.ContainsFunc(changes, func(change query.Change) bool { return change.Site == e.Site }) &&
			draft.Happens(e, first, draft.Call(saves[len(saves)-1].Chain)) {
			return false
		}
		// The server no longer has the working spec, so another reply takes it away.
		if e.Replies() && e.Subject.Overlaps(saves[0].Subject) && !slices.Contains(saves, e) && b.follows(changes, e) && !isFinal(draft, e) {
			return false
		}
	}
	return true
}

// isFinal reports whether the function returns as soon as a request has succeeded.
func isFinal(draft *fix.Draft, request *timeline.Event) bool {
	call := draft.Call(request.Chain)
	if call == nil || !draft.IsDirect(request.Chain) {
		return false
	}
	place, ok := draft.PlaceOf(draft.Argument(call, request.Subject.Object().Type))
	return ok && !draft.Outlives(place, call)
}

// usesSpec reports whether the helper that makes a save may look at the spec or change it.
func (b *bug) usesSpec(save *timeline.Event) bool {
	return slices.ContainsFunc(b.flow.Events, func(e *timeline.Event) bool {
		if e.Site != save.Site || e == save || e.Kind == timeline.Escape {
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
	return b.strays[0].save.Subject.FieldOf(e.At)
}

// isRefilled reports whether a reply may bring a newer version, over which the kept spec must not be stored.
func (b *bug) isRefilled(draft *fix.Draft, saves []*timeline.Event, from, to ast.Node) bool {
	return slices.ContainsFunc(b.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Subject.Overlaps(saves[0].Subject) && !slices.Contains(saves, e) && draft.Happens(e, from, to)
	})
}

// computesArguments reports whether evaluating the arguments of a save may read the spec.
func computesArguments(draft *fix.Draft, call *ast.CallExpr, place fix.Place) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		if object, _ := draft.PlaceOf(arg); object == place {
			return false
		}
		inner, isCall := arg.(*ast.CallExpr)
		return isCall && len(inner.Args) > 0 || draft.Mentions(arg, place.Field("Spec"))
	})
}

// isSeenOnError reports whether anything can look at the object after the save has failed.
func isSeenOnError(draft *fix.Draft, place fix.Place, call *ast.CallExpr) bool {
	check, ok := draft.Leading(call).(*ast.IfStmt)
	return !ok || !draft.IsLocal(place) || draft.Mentions(check.Body, place) || fix.Has[*ast.DeferStmt](draft.Root) ||
		len(draft.Spread([]fix.Place{place}, fix.Place{})) > 1
}
