package writeback

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix saves what is pending before the call and restores it afterwards. The object
// keeps the reply's resourceVersion, which a call on a copy would lose.
func (e erasure) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	at := syntax.Statement(pass, e.request.Chain).Position
	if d := fix.DeclAt(pass, at); d != nil {
		if remedy, edits := e.saveAndRestore(d.NewDraft(), model.MayReuseStorage(pass.Pkg)); edits != nil {
			return remedy, edits
		}
	}
	first, name := e.losses[0], syntax.Name(pass, e.request.Subject.Object())
	if len(first.Field) == 0 {
		return fmt.Sprintf("save the status of %s before the Patch at %s, and restore it afterwards",
			name, fix.Where(e.request.Chain.Last().Position, at)), nil
	}
	return fmt.Sprintf("make the change to %s of %s (%s) after the %s at %s, or save the field before that call and restore it afterwards",
		first.Field, name, fix.Where(first.Chain.Position, at), query.Verb(e.request), fix.Where(e.request.Chain.Last().Position, at)), nil
}

func (e erasure) saveAndRestore(draft *fix.Draft, deep bool) (string, []analysis.TextEdit) {
	call, location := draft.Call(e.request.Chain), e.request.Subject.Object()
	if call == nil || location == nil {
		return "", nil
	}
	object := draft.Argument(call, location.Type)
	if object == nil || !model.IsTypedObject(location.Type) || !e.isAbout(draft, object) {
		return "", nil
	}
	var saves, restores, names []string
	for _, part := range e.parts(draft, call, location.Type) {
		field := draft.Text(object) + "." + part.field.String()
		value := field
		if deep && fix.HasReferences(part.typ) {
			value = draft.Text(object) + ".DeepCopy()." + part.field.String()
			if !fix.HasDeepCopy(location.Type) {
				return "", nil
			}
		}
		name := draft.Name("pending"+strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(part.field.String(), "Spec."), "Status."), ".", ""), e.rank())
		saves, restores, names = append(saves, name+" := "+value), append(restores, field+" = "+name), append(names, field)
	}
	if len(saves) == 0 {
		return "", nil
	}
	draft.Bracket(call, saves, restores, false)
	return fmt.Sprintf("save %s before the call, and restore it afterwards", strings.Join(names, " and ")), draft.Edits()
}

// isAbout reports whether the request is for this argument, and not for another object that a helper reaches.
func (e erasure) isAbout(draft *fix.Draft, object ast.Expr) bool {
	place, _ := draft.PlaceOf(object)
	return draft.IsDirect(e.request.Chain) || draft.Mentions(draft.Stmt(e.losses[0].Chain), place)
}

// maxParts is the number of fields beyond which restoring each is no edit that a person would write.
const maxParts = 5

// parts returns the fields to restore, or nil if a loss cannot be made good safely.
func (e erasure) parts(draft *fix.Draft, call *ast.CallExpr, object types.Type) []part {
	var parts []part
	for _, lost := range e.losses {
		p := partOf(object, lost.Field)
		if whole := partOf(object, lost.Field.Section()); lost.Field.Part() == access.Status && e.isExact(access.Status) && e.leavesAlone(whole.field) {
			p = whole
		}
		if len(p.field) == 0 || p.field.Part()&access.Identity != 0 || !e.canRestore(draft, call, lost, p.field) {
			return nil
		}
		parts = with(parts, p)
	}
	if len(parts) > maxParts {
		return nil
	}
	return parts
}

func (e erasure) canRestore(draft *fix.Draft, call *ast.CallExpr, lost loss, field access.Field) bool {
	change := draft.Stmt(lost.Chain)
	if !lost.Manner.Visible() || lost.Via != nil || change == nil || fix.Within(change, draft.Listed(call)) && draft.Leading(change) != nil ||
		draft.Call(lost.needed.Chain) == call || !e.leavesAlone(field) || !e.reaches(lost) || e.wouldStoreSpec(lost, field) {
		return false
	}
	// Where the reply may be newer, only a value that the code has just assigned may replace it.
	return e.isExact(field.Part()) ||
		lost.Manner.Replaces() && len(field) == len(lost.Field) && draft.IsDirect(lost.Chain) && draft.Precedes(change, call)
}

// isExact reports whether restoring a part cannot overwrite another writer's work:
// the server has checked the version that the part is from, or only a diff of it is sent.
func (e erasure) isExact(part access.Part) bool {
	saves := e.laterSaves(part)
	if slices.ContainsFunc(e.flow.Landmarks, func(other *timeline.Event) bool {
		return other.Replies() && e.isInCall(other) && other.Subject.Overlaps(e.request.Subject) && other.Verb != model.Update && other.Verb != model.Create
	}) {
		return (len(saves) > 0 || e.request.Verb != model.Get) && !slices.ContainsFunc(saves, func(save *timeline.Event) bool {
			return save.Verb != model.Patch || !e.hasEarlierBase(save)
		})
	}
	return true
}

// isInCall reports whether an event comes from the same call as the request.
func (e erasure) isInCall(other *timeline.Event) bool {
	hop, request := other.Chain, e.request.Chain
	for request.Callback && hop.Next != nil && hop.Position == request.Position {
		hop, request = hop.Next, request.Next
	}
	return hop.Position == request.Position
}

// leavesAlone reports whether the call changes or stores nothing of field by itself, which a restore would undo.
func (e erasure) leavesAlone(field access.Field) bool {
	writes := slices.Concat(e.flow.Touching(&e.request.Subject, timeline.Write), e.flow.Touching(e.afterwards(), timeline.Write))
	return !slices.ContainsFunc(writes, func(write query.Change) bool { return e.isInCall(write.Event) && write.Field.Overlaps(field) }) &&
		!slices.ContainsFunc(e.flow.Landmarks, func(other *timeline.Event) bool {
			return e.isInCall(other) && other != e.request && other.Replies() && other.Subject.Overlaps(e.request.Subject) && other.Stores&field.Part() != 0
		})
}

// reaches reports whether a restored change gets to where it is needed: no other
// reply erases it again, and a patch does not have it in its base.
func (e erasure) reaches(lost loss) bool {
	if lost.needed.Verb == model.Patch && (!e.hasEarlierBase(lost.needed) || query.Holds(e.flow.Pending(&lost.needed.Base, lost.needed), lost.Change)) {
		return false
	}
	return !slices.ContainsFunc(e.flow.Landmarks, func(other *timeline.Event) bool {
		return other.Replies() && !e.isInCall(other) && other.Subject.Overlaps(e.request.Subject) && e.flow.Between(e.request, other, lost.needed)
	})
}

func (e erasure) hasEarlierBase(save *timeline.Event) bool {
	patch, ok := e.flow.PatchOf(save)
	return ok && patch.Fork() != nil && e.flow.Before(patch.Fork(), e.request)
}

// wouldStoreSpec reports whether restoring a spec field for a reader would let an Update store it.
func (e erasure) wouldStoreSpec(lost loss, field access.Field) bool {
	return field.Part() == access.Spec && lost.needed.Kind == timeline.Read && len(e.laterSaves(access.Spec)) > 0
}

// rank counts the earlier bugs of the function, whose fixes may declare variables too.
func (e erasure) rank() int {
	return len(slices.DeleteFunc(erasures(nil, e.flow), func(other erasure) bool {
		return other.request.Chain.Compare(e.request.Chain.Position) >= 0
	}))
}
