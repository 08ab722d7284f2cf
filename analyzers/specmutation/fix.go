package specmutation

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A repair sends the spec as it was read with each save, and gives the object its
// working spec back after each reply, since the rest of the reconcile may read that.
// All the strays of one object share it.
type repair struct {
	*fix.Draft
	flow     *query.Flow
	subject  *timeline.Operand
	strays   []stray
	requests []*timeline.Event // that store the spec or overwrite it, after a stray

	object ast.Expr
	place  fix.Place
	point  ast.Stmt // above which the spec is as it was read
	doubts fix.Doubts

	unrestored []int // the lines of calls whose reply takes the working spec away
}

// fix gives the report its remedy, and an edit if there is one.
func (b *bug) fix(in *rule.Inquiry, report *rule.Report) {
	save := b.strays[0].save
	if isPatchHelper(save) {
		report.Remedy = "make this change before the patch helper takes its snapshot, or to a deep copy that is never saved"
		return
	}
	if !savesSpec(save) {
		report.Remedy = "make this change before the patch base is taken, or to a deep copy that is never saved"
		return
	}
	report.Remedy = fmt.Sprintf("make this change to a deep copy of %s that is never saved, or move it after the Update at %s",
		syntax.Name(in.Pass, save.Subject.Object()), fix.Where(save.Chain.Last().Position, report.At))
	d := fix.DeclAt(in.Pass, report.At)
	if d == nil || d.Call(save.Chain) == nil || save.Subject.Object() == nil || save.Subject.Object().Type == nil {
		return
	}
	r := b.newRepair(d)
	if r.locate(d.Call(save.Chain)) && r.keepStoredSpec() && r.Edits() != nil {
		r.weigh(in)
		report.Remedy = fmt.Sprintf("keep a copy of %s.Spec above line %d, and send that with the Update on line %d",
			r.Text(r.object), r.Line(r.point), r.Line(d.Call(save.Chain)))
		report.Edits, report.Assumes = r.Edits(), r.doubts.String()
		report.StoresLessOf = model.KindName(save.Subject.Object().Type)
		return
	}
	r = b.newRepair(d)
	r.locate(d.Call(save.Chain)) // for the later replies, as far as it gets
	if p := r.patchMetadata(in, report); p.Edits != nil {
		report.Remedy, report.Edits, report.Assumes = p.Remedy, p.Edits, p.Assumes
	}
}

func (b *bug) newRepair(d *fix.Decl) *repair {
	r := &repair{Draft: d.NewDraft(), flow: b.flow, subject: &b.strays[0].save.Subject}
	r.strays = slices.DeleteFunc(strays(nil, b.flow), func(s stray) bool { return !s.save.Subject.Overlaps(*r.subject) })
	for _, e := range b.flow.Landmarks {
		if e.Kind == timeline.Request && (e.Replies() || storesSpec(e)) && e.Subject.Overlaps(*r.subject) &&
			slices.ContainsFunc(r.strays, func(s stray) bool { return b.flow.Before(s.Event, e) }) {
			r.requests = append(r.requests, e)
		}
	}
	// A save after the object is read anew sends the server's spec, and needs no other.
	gets := slices.DeleteFunc(slices.Clone(r.requests), func(e *timeline.Event) bool { return e.Verb != model.Get })
	r.requests = slices.DeleteFunc(r.requests, func(save *timeline.Event) bool {
		if !storesSpec(save) || slices.ContainsFunc(r.strays, func(s stray) bool { return s.save == save }) {
			return false
		}
		return !slices.ContainsFunc(r.strays, func(s stray) bool { return b.flow.Avoiding(s.Event, save, gets) }) ||
			slices.ContainsFunc(gets, func(get *timeline.Event) bool {
				return d.Call(get.Chain) == d.Call(save.Chain) && b.flow.Before(get, save)
			})
	})
	return r
}

// storesSpec leaves out a patch, which has the working spec on both of its sides.
func storesSpec(e *timeline.Event) bool {
	return e.Stores&access.Spec != 0 && (e.Verb != model.Patch || e.SendsAll()) && e.Verb != model.Diff
}

func (r *repair) changes() []query.Change {
	var changes []query.Change
	for _, s := range r.strays {
		changes = append(changes, s.Change)
	}
	return changes
}

// locate finds the object among the arguments of a save, and the statement above all the strays and their saves.
func (r *repair) locate(save *ast.CallExpr) bool {
	first := r.First(r.changes())
	r.object = r.Argument(save, r.subject.Object().Type)
	if first == nil || r.object == nil || slices.ContainsFunc(r.strays, func(s stray) bool { return s.metadata == nil || s.Via != nil }) {
		return false
	}
	r.place, _ = r.PlaceOf(r.object)
	last := save
	for _, e := range r.requests {
		if call := r.Call(e.Chain); storesSpec(e) && call != nil && call.Pos() > last.Pos() {
			last = call
		}
	}
	r.point = r.Above(first, last)
	return r.point != nil && r.IsStable(r.place, r.point, last) && !slices.ContainsFunc(r.requests, func(save *timeline.Event) bool {
		return storesSpec(save) && (r.mayBeOutdatedAt(save) || r.wouldDropMeantChange(save))
	})
}

// wouldDropMeantChange reports whether the save also stores a change to the spec that is no stray.
func (r *repair) wouldDropMeantChange(save *timeline.Event) bool {
	return slices.ContainsFunc(r.flow.Pending(&save.Subject, save), func(change query.Change) bool {
		return change.SetsValue() && change.Field.IsSpec() && !change.IsDefault() && r.Call(save.Chain) != nil && r.Happens(change.Event, r.point, r.Call(save.Chain)) &&
			!r.isBesideStray(change)
	})
}

func (r *repair) isBesideStray(change query.Change) bool {
	return slices.ContainsFunc(r.strays, func(s stray) bool { return r.Stmt(s.Chain) == r.Stmt(change.Chain) })
}

// mayBeOutdatedAt reports whether a reply before the save may bring a newer spec, over
// which the kept one must not be stored. The server checks the version of an Update.
func (r *repair) mayBeOutdatedAt(save *timeline.Event) bool {
	return slices.ContainsFunc(r.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Verb != model.Update && !e.Is(model.Locked) && e.Subject.Overlaps(*r.subject) && r.flow.Before(e, save) && r.Call(save.Chain) != nil &&
			(slices.Contains(r.requests, e) || r.Happens(e, r.point, r.Call(save.Chain)))
	})
}

// calls groups the requests by the call of the declaration that leads to them, in source
// order. It leaves out those that are made after the declaration has returned.
func (r *repair) calls() []step {
	var steps []step
	for _, e := range r.requests {
		call := r.Call(e.Chain)
		if call == nil {
			continue
		}
		i := slices.IndexFunc(steps, func(s step) bool { return s.call == call })
		if i < 0 {
			i, steps = len(steps), append(steps, step{call: call})
		}
		steps[i].requests = append(steps[i].requests, e)
	}
	slices.SortFunc(steps, func(a, b step) int { return int(a.call.Pos() - b.call.Pos()) })
	return steps
}

// A step is a call with the requests that it makes for the object.
type step struct {
	call     *ast.CallExpr
	requests []*timeline.Event
}

func (s step) saves() bool { return slices.ContainsFunc(s.requests, storesSpec) }

func (r *repair) keepStoredSpec() bool {
	spec, _, _ := types.LookupFieldOrMethod(r.subject.Object().Type, true, nil, "Spec")
	if spec == nil || !fix.HasDeepCopy(spec.Type()) {
		return false
	}
	field, stored := r.Text(r.object)+".Spec", r.Name("storedSpec", r.rank())
	r.InsertBefore(r.point, stored+" := "+r.CopyOf(field, spec.Type(), r.point))
	steps := r.calls()
	saves := len(slices.DeleteFunc(slices.Clone(steps), func(s step) bool { return !s.saves() }))
	for rank, s := range steps {
		if !s.saves() {
			if !r.keepWorkingSpec(s, rank) {
				return false
			}
			continue
		}
		if !r.canBracket(s) {
			return false
		}
		bracket, send := r.workingSpecAround(s, rank), stored
		if saves > 1 || r.Repeats(s.call, r.point) { // what the object is given may be written to, and it is needed again
			send = r.CopyOf(stored, spec.Type(), s.call)
		}
		bracket.Before, bracket.OnFailure = append(bracket.Before, field+" = "+send), r.isSeenOnFailure(s)
		r.Bracket(bracket)
	}
	return true
}

// keepWorkingSpec makes good a reply that takes the working spec away before it
// is read. It reports false if the function's own Get comes before the read of a changed field.
func (r *repair) keepWorkingSpec(s step, rank int) bool {
	switch {
	case !r.isSpecReadAfter(s):
	case r.point != nil && r.canBracket(s):
		r.Bracket(r.workingSpecAround(s, rank))
	case slices.ContainsFunc(s.requests, func(e *timeline.Event) bool { return e.Verb == model.Get }) && r.IsDirect(s.requests[0].Chain) &&
		slices.ContainsFunc(r.specReadsAfter(s), r.isOfStray):
		return false
	default:
		r.unrestored = append(r.unrestored, r.Line(s.call))
	}
	return true
}

func (r *repair) workingSpecAround(s step, rank int) fix.Bracket {
	bracket := fix.Bracket{Call: s.call, Object: r.place, Rank: rank + r.rank()*len(r.flow.Landmarks)}
	if r.isReachableAfter(s) {
		field, working := r.Text(r.object)+".Spec", r.Name("workingSpec", bracket.Rank)
		bracket.Before, bracket.After = []string{working + " := " + field}, []string{field + " = " + working}
	}
	return bracket
}

// canBracket reports whether the spec can be exchanged around a call: the call is given
// the object, does not read it anew, and has no use for the values that it would miss.
func (r *repair) canBracket(s step) bool {
	given, _ := r.PlaceOf(r.Argument(s.call, r.subject.Object().Type))
	if given != r.place || r.Leading(s.call) == nil || s.call.Pos() < r.point.End() && !fix.Within(s.call, r.point) || s.saves() && !fix.Within(s.call, r.Parent(r.point)) ||
		slices.ContainsFunc(s.requests, func(e *timeline.Event) bool { return e.Verb == model.Get || e.Verb == model.Upsert }) ||
		slices.ContainsFunc(r.strays, func(stray stray) bool { return r.Call(stray.Chain) == s.call }) {
		return false
	}
	return !s.saves() || !slices.ContainsFunc(s.call.Args, func(arg ast.Expr) bool {
		given, _ := r.PlaceOf(arg)
		return given != r.place && r.Mentions(arg, r.place.Field("Spec"))
	}) && !slices.ContainsFunc(r.specAccesses(s, timeline.Read), func(read query.Change) bool {
		return len(read.Field) > 1 && slices.ContainsFunc(r.strays, func(stray stray) bool { return len(stray.Field) > 1 && stray.Field.Contains(read.Field) })
	})
}

// specAccesses returns the reads or the writes of the spec that a call makes.
func (r *repair) specAccesses(s step, kind timeline.Kind) []query.Change {
	var accesses []query.Change
	for _, e := range s.requests {
		accesses = append(accesses, r.flow.Touching(&e.Subject, kind)...)
		if e.Replies() {
			filled := timeline.NewOperand(e.Subject.Pointer, e.At.Initial())
			accesses = append(accesses, r.flow.Touching(&filled, kind)...)
		}
	}
	return slices.DeleteFunc(accesses, func(c query.Change) bool { return c.Field.Part()&access.Spec == 0 || r.Call(c.Chain) != s.call })
}

func (r *repair) specReadsAfter(s step) []query.Change {
	var reads []query.Change
	for _, e := range s.requests {
		reads = append(reads, query.Sighting{Flow: r.flow, Request: e}.ReadsAfter()...)
	}
	return slices.DeleteFunc(reads, func(read query.Change) bool {
		return read.Field.Part()&access.Spec == 0 || r.Call(read.Chain) == s.call
	})
}

func (r *repair) isSpecReadAfter(s step) bool { return len(r.specReadsAfter(s)) > 0 }

func (r *repair) isOfStray(read query.Change) bool {
	return slices.ContainsFunc(r.strays, func(s stray) bool { return s.Field.Overlaps(read.Field) })
}

func (r *repair) isReachableAfter(s step) bool {
	_, isOwn := r.flow.Stretch(s.call.Pos(), s.call.End())
	return !isOwn || r.flow.IsReachableAfter(r.subject, s.requests[0])
}

// isSeenOnFailure reports whether anything can look at the object after the save has failed.
func (r *repair) isSeenOnFailure(s step) bool {
	check, ok := r.Leading(s.call).(*ast.IfStmt)
	if !ok || !r.IsErrorCheck(check) || fix.Has[*ast.BranchStmt](check.Body) || !r.flow.IsPrivate(r.subject) {
		return true
	}
	handling, isOwn := r.flow.Stretch(check.Body.Pos(), check.Body.End())
	return !isOwn || r.place.Var.Kind() == types.ResultVar || handling.Handles(r.subject.Object()) || r.Mentions(check.Body, r.place)
}

// rank counts the other objects of the function whose strays come first, and whose fixes declare variables too.
func (r *repair) rank() int {
	var earlier []*timeline.Operand
	for _, s := range strays(nil, r.flow) {
		if s.save.Subject.Overlaps(*r.subject) {
			break
		}
		if !slices.ContainsFunc(earlier, func(other *timeline.Operand) bool { return other.Overlaps(s.save.Subject) }) {
			earlier = append(earlier, &s.save.Subject)
		}
	}
	return len(earlier)
}
