package lostwrite

import (
	"go/ast"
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

// doubts returns what a setter below last assumes.
func (r repair) doubts(last ast.Stmt) fix.Doubts {
	var doubts fix.Doubts
	closure := fix.Enclosing[*ast.FuncLit](r.draft.Decl, last)
	doubts.If(closure != nil && !fix.Within(r.getter, closure), "that the object does not change before the closure runs")
	doubts.If(r.source.IsOutOfSight(last.End()), "that the code which gets the object first does not change the same field")
	doubts.If(r.draft.TakesLock(r.draft.Root, r.draft.Root), "that the object may be written under the lock that is held there")
	doubts.If(r.source.MayBeShared(r.calls), "that the object is not shared with an informer cache")
	doubts.If(r.source.HasTwin(r.getter.End(), last.End()), "that the other object which is changed in between is a different one")
	doubts.If(r.source.IsTemplate(), "that the change is meant for the object itself, and for whoever shares its content")
	doubts.If(ssax.Is[*types.Slice](r.draft.Callee(r.getter).Type().(*types.Signature).Results().At(0).Type()) && !r.source.IsUpdatedAfter(last.End()),
		"that no other writer changes the list, which a merge patch replaces whole")
	if model.NestedSetter(r.draft.Callee(r.getter)) != "" {
		doubts.If(r.source.MayHaveLiveParts(r.calls), "that nothing keeps a reference into the part that the setter replaces")
		doubts.If(r.isRemade(), "that an empty result means a missing field, whose parents are maps")
	}
	if later := slices.DeleteFunc(r.source.Overwrites(last.End(), r.draft.Root.End()), (*timeline.Event).Saves); len(later) > 0 {
		doubts.Add("that line %d is meant to replace the change", later[0].Chain.Line)
	}
	if reader := r.source.NextReader(last.End()); reader != nil {
		doubts.Add("that line %d is meant to see the change", reader.Parent().Prog.Fset.Position(query.PosOf(reader)).Line)
	}
	return doubts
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
