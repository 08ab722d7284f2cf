package lostwrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// A repair is a bug with the getter whose copy is to be set back.
type repair struct {
	bug
	draft  *fix.Draft
	calls  *query.CallGraph
	source query.Extraction
	getter *ast.CallExpr
}

// pastLoops returns the outermost loop around the write that the setter can wait for:
// one that follows the getter, ends only at its end, and does not use the object.
func (r repair) pastLoops(write ast.Stmt, owner fix.Place) ast.Stmt {
	last := write
	for outer := range r.draft.Outward(write) {
		if fix.Within(r.getter, outer) || fix.Is[*ast.FuncLit](outer) {
			break
		}
		if fix.Is[*ast.RangeStmt](outer) || fix.Is[*ast.ForStmt](outer) {
			if r.draft.Listed(outer) != outer || mayLeave(outer) || r.draft.Mentions(outer, owner) || r.source.IsUsedIn(outer.Pos(), outer.End()) {
				break
			}
			last = outer.(ast.Stmt)
		}
	}
	return last
}

func mayLeave(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		if jump, ok := inner.(*ast.BranchStmt); ok && jump.Label != nil || fix.Is[*ast.ReturnStmt](inner) {
			return true
		}
	}
	return false
}

// pastSnapshots moves the setter below the base of a patch, or the old side of a
// comparison, that is taken later in the same block. Above it the change would be in both.
func (r repair) pastSnapshots(last ast.Stmt) ast.Stmt {
	for _, next := range r.draft.Following(last) {
		if slices.ContainsFunc(r.laterBases(last), func(base *timeline.Event) bool { return r.draft.Stmt(base.Chain) == next }) &&
			!r.source.IsSentIn(last.End(), next.End()) {
			last = next
		}
	}
	return last
}

func (r repair) laterBases(last ast.Stmt) []*timeline.Event {
	return slices.DeleteFunc(r.source.Bases(), func(base *timeline.Event) bool {
		return query.PosOf(base.Site) < last.End() || !r.flow.MayPrecede(r.write, base) || r.source.IsSentIn(last.End(), query.PosOf(base.Site))
	})
}

// harms reports whether a setter below last would change the cache, undo another
// write, or leave the change out of a patch.
func (r repair) harms(last ast.Stmt, name string) bool {
	if r.source.MayBeCached(r.calls) || len(r.laterBases(last)) > 0 || r.source.PrecedesCallersBase(r.calls) {
		return true
	}
	// Without the getter in it, a loop brings the setter round again after all of its statements.
	end := last.End()
	for outer := range r.draft.Outward(last) {
		if (fix.Is[*ast.RangeStmt](outer) || fix.Is[*ast.ForStmt](outer)) && !fix.Within(r.getter, outer) {
			end = outer.End()
		}
	}
	return slices.ContainsFunc(r.source.Overwrites(r.getter.End(), end), func(e *timeline.Event) bool {
		call := r.draft.Call(e.Chain)
		setsTheCopy := call != nil && r.draft.IsDirect(e.Chain) && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return r.draft.Text(arg) == name })
		return !setsTheCopy
	}) || r.source.HasRival(r.write)
}

// doubts returns what a setter below last assumes. It assumes nothing if the scene is closed, and
// the object is read by this getter alone, and goes on to an Update that nothing else has changed the field for.
func (r repair) doubts(owner ast.Expr, last ast.Stmt) fix.Doubts {
	var doubts fix.Doubts
	scene := r.calls.SceneOf(r.flow)
	doubts.If(!r.source.IsOnlyUpdated(scene, r.write), "that the change is meant for the object itself, for whoever reads it next, and for each of its saves")
	doubts.If(len(slices.DeleteFunc(r.source.Overwrites(last.End(), r.draft.Root.End()), (*timeline.Event).Saves)) > 0, "that the later write to the field is meant to replace the change")
	doubts.If(model.NestedSetter(r.draft.Callee(r.getter)) != "" && r.isRemade(), "that an empty result means a missing field, whose parents are maps")
	doubts.If(slices.ContainsFunc(r.writes(r.draft), func(write ast.Stmt) bool {
		return write == nil || r.draft.Parent(write) != r.draft.Parent(last) || write.Pos() > last.Pos()
	}), "that the other writes to the copy are set back on every path too")
	doubts.If(model.NestedSetter(r.draft.Callee(r.getter)) != "" && r.dropsError(), "that the getter, whose error is dropped, finds a value of its type")
	doubts.If(r.isReadOrWrittenLater(last), "that the copy has no other use than to be set back here")
	doubts.If(model.NestedSetter(r.draft.Callee(r.getter)) == "" && !model.IsUnstructured(r.draft.TypeOf(owner)),
		"that the setter of %s does no more than the one of an Unstructured", r.draft.Text(owner))
	doubts.If(ssax.Is[*types.Slice](r.draft.TypeOf(r.getter)), "that the server accepts the changed list, for which it has rules of its own")
	doubts.IfRuled(scene)
	doubts.IfOpen(scene, "shares the object, changes the same field, or keeps a reference into it")
	return doubts
}

func (r repair) dropsError() bool {
	assignment, ok := r.draft.Parent(r.getter).(*ast.AssignStmt)
	return ok && r.draft.Text(assignment.Lhs[len(assignment.Lhs)-1]) == "_"
}

// isRemade reports whether the variable with the getter's result is assigned again, and so may be set back where the getter has found nothing.
func (r repair) isRemade() bool {
	assignment, ok := r.draft.Parent(r.getter).(*ast.AssignStmt)
	if !ok {
		return false
	}
	variable, ok := r.draft.PlaceOf(assignment.Lhs[0])
	return ok && len(r.draft.Assignments(variable)) > 1
}

// isReadOrWrittenLater reports whether the variable with the getter's result is used after last, or for more
// than to be tested for nil and to have an entry set or deleted.
func (r repair) isReadOrWrittenLater(last ast.Stmt) bool {
	assignment, ok := r.draft.Parent(r.getter).(*ast.AssignStmt)
	if !ok {
		return false
	}
	variable, ok := r.draft.PlaceOf(assignment.Lhs[0])
	return !ok || slices.ContainsFunc(r.draft.Uses(variable), func(use ast.Expr) bool {
		call, isArgument := r.draft.Parent(use).(*ast.CallExpr)
		isWritten := r.draft.IsTarget(r.draft.Selection(use)) || isArgument && fix.CalleeName(call) == "delete"
		update, isAssigned := r.draft.Parent(r.draft.Selection(use)).(*ast.AssignStmt)
		return use.Pos() > last.End() || !isWritten && !r.draft.IsOnlyTested(use) || isAssigned && update.Tok != token.ASSIGN && update.Tok != token.DEFINE
	})
}
