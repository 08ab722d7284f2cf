package writeback

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A repair is an erasure with the syntax of a call on the way to its request, and one attempt to mend it.
type repair struct {
	erasure
	*fix.Draft
	in     *rule.Inquiry
	call   *ast.CallExpr
	object ast.Expr // the argument that the reply overwrites, or nil
	doubts fix.Doubts
}

// fix gives the report its remedy, and an edit if there is one.
func (e erasure) fix(in *rule.Inquiry, report *rule.Report) {
	report.Remedy = e.advice(in, report.At)
	if e.request.Verb == model.Upsert {
		return // restoring would undo what the mutate function sets
	}
	// A helper that both erases and saves is mended inside, if it is in the finding's file.
	parting := syntax.Parting(in.Pass, e.request.Chain, e.losses[0].needed.Chain).Position
	attempts := []struct {
		at   trace.Position
		mend func(*repair) string
	}{
		{report.At, (*repair).changeAfterGet},
		{report.At, (*repair).saveAndRestore},
		{parting, (*repair).saveAndRestore},
		{e.request.Chain.Last().Position, (*repair).patchCopy},
	}
	for _, attempt := range attempts {
		d := fix.DeclAt(in.Pass, attempt.at)
		if d == nil || attempt.at.File != report.At.File || d.Call(e.request.Chain) == nil || e.request.Subject.Object() == nil {
			continue
		}
		r := &repair{erasure: e, Draft: d.NewDraft(), in: in, call: d.Call(e.request.Chain)}
		r.object = r.argument()
		if remedy := attempt.mend(r); remedy != "" && r.Edits() != nil {
			report.Remedy, report.Edits, report.Assumes = remedy, r.Edits(), r.doubts.String()
			return
		}
	}
}

func (e erasure) advice(in *rule.Inquiry, at trace.Position) string {
	first, name := e.losses[0], syntax.Name(in.Pass, e.request.Subject.Object())
	if len(first.Field) == 0 {
		return fmt.Sprintf("save the status of %s before the Patch at %s, and restore it afterwards",
			name, fix.Where(e.request.Chain.Last().Position, at))
	}
	return fmt.Sprintf("make the change to %s of %s (%s) after the %s at %s, or save the field before that call and restore it afterwards",
		first.Field, name, fix.Where(first.Chain.Position, at), query.Verb(e.request), fix.Where(e.request.Chain.Last().Position, at))
}

// argument returns the variable or field that the call is given the object in, without its &, or nil.
func (r *repair) argument() ast.Expr {
	values := r.flow.Arguments(r.call.Lparen)
	for i, value := range values[:min(len(values), len(r.call.Args))] {
		if _, isPlace := r.PlaceOf(r.call.Args[i]); isPlace && timeline.NewOperand(value, nil).Is(r.request.Subject) {
			return fix.Bare(r.call.Args[i])
		}
	}
	if values != nil {
		return nil
	}
	// In a closure or a helper, the type has to tell.
	return r.Argument(r.call, r.request.Subject.Object().Type)
}

// changeAfterGet makes the changes to what the Get has read, so that they build on other writers' work.
func (r *repair) changeAfterGet() string {
	var changes []query.Change
	for _, lost := range r.losses {
		changes = append(changes, lost.Change)
	}
	object, isPlace := r.PlaceOf(r.object)
	if !isPlace || r.request.Verb != model.Get || !r.IsDirect(r.request.Chain) || !r.allReach() || !r.Postpone(changes, r.call, object) {
		return ""
	}
	r.doubts.Add("that the change is meant for the version that line %d reads, and is not needed if that fails", r.Line(r.call))
	return fmt.Sprintf("move the change on line %d below the Get on line %d", r.Line(r.First(changes)), r.Line(r.call))
}

// saveAndRestore keeps what is pending across the call. The object keeps the reply's
// resourceVersion, which a call on a copy would lose.
func (r *repair) saveAndRestore() string {
	place, isPlace := r.PlaceOf(r.object)
	if !isPlace || !r.allReach() {
		return ""
	}
	parts := r.parts()
	bracket, name := fix.Bracket{Call: r.call, Object: place, Rank: r.rank()}, r.Text(r.object)
	var names []string
	for _, p := range parts {
		source := name
		if model.MayReuseStorage(r.in.Pass.Pkg) && (p.typ == nil || fix.HasReferences(p.typ)) {
			source = strings.TrimPrefix(r.Copy(r.object), "*")
		}
		pending := r.Name("pending"+p.title(), r.rank())
		bracket.Before = append(bracket.Before, pending+" := "+p.read(source))
		bracket.After = append(bracket.After, p.write(name, pending))
		names = append(names, p.read(name))
	}
	if len(parts) == 0 {
		return ""
	}
	// A helper may fail after its request has gone through, and its caller carry on.
	bracket.OnFailure = !r.IsDirect(r.request.Chain) && !r.endsOnFailure()
	r.Bracket(bracket)
	r.weighRestore(parts)
	return fmt.Sprintf("save %s before the call on line %d, and restore it afterwards", strings.Join(names, " and "), r.Line(r.call))
}

func (r *repair) endsOnFailure() bool {
	stmt := r.Leading(r.call)
	return stmt != nil && r.IsErrorCheck(r.WithErrorCheck(stmt)) && fix.Enclosing[*ast.DeferStmt](r.Decl, stmt) == nil &&
		!slices.ContainsFunc(r.losses, func(lost loss) bool { return fix.Within(r.Stmt(lost.needed.Chain), r.WithErrorCheck(stmt)) })
}

// patchCopy has the reply go to a copy. That does where the later saves are
// patches against an earlier base, which need no new resourceVersion.
func (r *repair) patchCopy() string {
	if r.request.Verb != model.Patch || r.request.Is(model.Locked) || !r.IsDirect(r.request.Chain) || len(r.call.Args) < 2 || !r.allReachPastCall() ||
		slices.ContainsFunc(r.laterSaves(access.Whole), func(save *timeline.Event) bool { return save.Verb != model.Patch || save.Is(model.Locked) }) ||
		slices.ContainsFunc(r.losses, func(lost loss) bool { return lost.needed.Kind == timeline.Read }) ||
		r.request.Subject.Object().Shape == heap.Unstructured {
		return ""
	}
	object := r.call.Args[1]
	copied := r.CopyOf(r.Text(fix.Bare(object)), r.TypeOf(object), object)
	r.Replace(object, copied)
	r.doubts.Add("that nothing needs the reply to the Patch on line %d, such as its resourceVersion", r.Line(r.call))
	return fmt.Sprintf("patch a copy on line %d, so that the reply leaves the object alone: %s", r.Line(r.call), copied)
}

// maxParts is the number of fields beyond which restoring each is no edit that a person would write.
const maxParts = 5

// parts returns what to restore, or nil if a loss cannot be made good that way.
func (r *repair) parts() []part {
	if parts := r.partsOf(false); parts != nil && len(parts) <= maxParts {
		return parts
	}
	if parts := r.partsOf(true); len(parts) <= maxParts && r.request.Verb != model.Get {
		return parts
	}
	return nil
}

func (r *repair) partsOf(inSections bool) []part {
	var parts []part
	for _, lost := range r.losses {
		field := lost.Field
		if !lost.Manner.Visible() {
			field = access.Field{"Status"}
		}
		p := partOf(r.TypeOf(r.object), field)
		if whole := partOf(r.TypeOf(r.object), field.Section()); inSections || field.Part() == access.Status && r.prefersWhole(whole) {
			p = whole
		}
		if len(p.field) == 0 || p.field.Part()&access.Identity != 0 || !r.canRestore(lost, p.field) {
			return nil
		}
		parts = with(parts, p)
	}
	return parts
}

// prefersWhole reports whether to restore the status in one piece. An object may lack some of the
// stored status, so the edit keeps to the fields that the code assigns, if it can.
func (r *repair) prefersWhole(status part) bool {
	return r.isExact(access.Status) && r.leavesAlone(status.field) && slices.ContainsFunc(r.losses, func(lost loss) bool { return !r.assignsScalar(lost) })
}

// assignsScalar reports whether a change gives a field that can be named a whole new value, on each way to the call.
func (r *repair) assignsScalar(lost loss) bool {
	store, isStore := lost.Site.(*ssa.Store)
	return isStore && ssax.Is[*types.Basic](store.Val.Type()) && store.Block().Dominates(r.request.Site.Block()) &&
		len(partOf(r.TypeOf(r.object), lost.Field).field) == len(lost.Field)
}

func (r *repair) canRestore(lost loss, field access.Field) bool {
	if r.isInCall(lost.Event) || r.isInCall(lost.needed) || lost.Via != nil || !r.leavesAlone(field) || r.wouldStoreSpec(lost, field) {
		return false
	}
	// A Get is there to bring other writers' work, which only a value of the program's own may replace.
	return r.request.Verb != model.Get || r.isExact(field.Part()) || lost.Manner.Replaces() && len(field) == len(lost.Field) && !r.buildsOnOldValue(lost)
}

// buildsOnOldValue reports whether the statement that makes a change also reads the field.
func (r *repair) buildsOnOldValue(lost loss) bool {
	return lost.Field.Part() == access.Metadata || slices.ContainsFunc(r.flow.Touching(&r.request.Subject, timeline.Read), func(read query.Change) bool {
		return read.Field.Overlaps(lost.Field) && read.Chain.Last().SameLine(lost.Chain.Last().Position)
	})
}

// isExact reports whether restoring a part cannot overwrite another writer's work:
// the server has checked the version that the part is from, or only a diff of it is sent.
func (r *repair) isExact(part access.Part) bool {
	if r.isVersionChecked() {
		return true
	}
	saves := r.laterSaves(part)
	return (len(saves) > 0 || r.request.Verb != model.Get) && !slices.ContainsFunc(saves, func(save *timeline.Event) bool {
		return save.Verb != model.Patch || !r.hasEarlierBase(save)
	})
}

// isVersionChecked reports whether the call fails if another writer has come first.
func (r *repair) isVersionChecked() bool {
	return !slices.ContainsFunc(r.repliesInCall(), func(e *timeline.Event) bool {
		return e.Verb != model.Update && e.Verb != model.Create && !e.Is(model.Locked)
	})
}

func (r *repair) repliesInCall() []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(r.flow.Landmarks), func(e *timeline.Event) bool {
		return !e.Replies() || !r.isInCall(e) || !e.Subject.Overlaps(r.request.Subject)
	})
}

func (r *repair) isInCall(e *timeline.Event) bool { return r.Call(e.Chain) == r.call }

// leavesAlone reports whether the call changes or stores nothing of field by itself, which a restore would undo.
func (r *repair) leavesAlone(field access.Field) bool {
	writes := slices.Concat(r.flow.Touching(&r.request.Subject, timeline.Write), r.flow.Touching(r.afterwards(), timeline.Write))
	return !slices.ContainsFunc(writes, func(write query.Change) bool {
		return write.Manner.Visible() && write.Field.Overlaps(field) && r.isInCall(write.Event)
	}) && !slices.ContainsFunc(r.repliesInCall(), func(other *timeline.Event) bool { return other != r.request && other.Stores&field.Part() != 0 })
}

// allReach reports whether the changes, once they are past the call, get to where they are needed.
func (r *repair) allReach() bool {
	return r.allReachPastCall() && !slices.ContainsFunc(r.losses, func(lost loss) bool {
		return lost.needed.Verb == model.Patch && lost.Manner.Visible() && !r.hasEarlierBase(lost.needed)
	})
}

// allReachPastCall reports whether no other reply erases a change again, and no patch has it in its base.
func (r *repair) allReachPastCall() bool {
	return !slices.ContainsFunc(r.losses, func(lost loss) bool {
		return lost.needed.Verb == model.Patch && query.Holds(r.flow.Pending(&lost.needed.Base, lost.needed), lost.Change) ||
			slices.ContainsFunc(r.flow.Landmarks, func(other *timeline.Event) bool {
				return other.Replies() && !r.isInCall(other) && other.Subject.Overlaps(r.request.Subject) &&
					r.flow.Between(r.request, other, lost.needed) && !r.flow.Directly(r.request, lost.needed, &r.request.Subject)
			})
	})
}

func (e erasure) hasEarlierBase(save *timeline.Event) bool {
	patch, ok := e.flow.PatchOf(save)
	return ok && patch.Fork() != nil && e.flow.Before(patch.Fork(), e.request)
}

// wouldStoreSpec reports whether restoring a spec field for a reader would let an Update store it.
func (e erasure) wouldStoreSpec(lost loss, field access.Field) bool {
	return field.Part() == access.Spec && lost.needed.Kind == timeline.Read &&
		slices.ContainsFunc(e.laterSaves(access.Spec), func(save *timeline.Event) bool { return save.Verb == model.Update })
}

// rank counts the earlier bugs of the function, whose fixes may declare variables too.
// Those that are mended inside one helper must agree on their edit.
func (r *repair) rank() int {
	var earlier []*ast.CallExpr
	for _, other := range r.others {
		if other.flow != r.flow {
			continue
		}
		if call := r.Call(other.request.Chain); call != nil && call.Pos() < r.call.Pos() && !slices.Contains(earlier, call) {
			earlier = append(earlier, call)
		}
	}
	return len(earlier)
}
