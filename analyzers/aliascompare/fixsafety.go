package aliascompare

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
)

// canCopy reports whether a copy of value would miss the changes, and equal its original without them.
func (r repair) canCopy(value ast.Expr) bool {
	if model.ComparesShallowly(r.Callee(r.call)) && !r.IsClonable(r.TypeOf(r.call.Args[0])) {
		return false // a copied pointer equals no other
	}
	copied := r.copiedType(value)
	return copied == nil || !slices.ContainsFunc(r.hidden, func(change query.Change) bool { return r.calls.CopyShares(copied, change.At) })
}

// copiedType returns the type whose DeepCopy method a copy of value calls, or nil.
func (r repair) copiedType(value ast.Expr) types.Type {
	for {
		t := r.TypeOf(value)
		if fix.HasDeepCopy(t) || fix.HasDeepCopyObject(t) {
			return t
		}
		if call, ok := fix.Bare(value).(*ast.CallExpr); ok {
			value = call.Fun
		}
		member, ok := fix.Bare(value).(*ast.SelectorExpr)
		if !ok || r.IsClonable(t) {
			return nil
		}
		value = member.X
	}
}

// comesRoundWithout reports whether the comparison is in a loop that the node is not in.
func (r repair) comesRoundWithout(node ast.Node) bool {
	for outer := range r.Outward(r.call) {
		if fix.Is[*ast.ForStmt](outer) || fix.Is[*ast.RangeStmt](outer) {
			return !fix.Within(node, outer)
		}
	}
	return false
}

// changesAlone reports whether a reply or a write changes one side, and not the other,
// from the statement on. The comparison must go on seeing that.
func (r repair) changesAlone(side *timeline.Operand, from ast.Stmt) bool {
	return slices.ContainsFunc(r.flow.Events, func(e *timeline.Event) bool {
		if !r.isBetween(e, from) {
			return false
		}
		if e.Replies() {
			return e.Subject.Related(*side)
		}
		if e.Kind != timeline.Write {
			return false
		}
		_, touches := side.FieldOf(e.At)
		return touches && !r.isOnBothSides(e)
	})
}

func (r repair) isBetween(e *timeline.Event, from ast.Node) bool {
	return e.Site != r.comparison.Site && from.Pos() <= query.PosOf(e.Site) && r.flow.MayPrecede(e, r.comparison)
}

// weighOtherUses asks whether the old variable serves more than the comparison.
func (r repair) weighOtherUses(doubts *fix.Doubts, old ast.Expr) {
	place, _ := r.Source(old)
	var lines []int
	for _, use := range r.Uses(fix.Place{Var: place.Var}) {
		if !fix.Within(use, r.call) && !r.IsTarget(use) && fix.HasReferences(r.TypeOf(use)) || r.IsTarget(use) && !fix.Is[*ast.Ident](use) {
			lines = append(lines, r.Line(use))
		}
	}
	doubts.If(len(lines) > 0, "that the old value is wanted on %s too", fix.Lines(lines))
	doubts.If(!r.IsDirect(r.comparison.Chain), "that the helper uses the old value only to compare")
}

// passesGuards reports whether a snapshot above point reads the old side where the comparison would not have.
func (r repair) passesGuards(point ast.Stmt) bool {
	leading := r.Leading(r.call)
	isStraight := leading != nil && r.Parent(leading) == r.Parent(point)
	for outer := range r.Outward(r.call) {
		if test, ok := outer.(*ast.BinaryExpr); ok && (test.Op == token.LAND || test.Op == token.LOR) && fix.Within(r.call, test.Y) {
			isStraight = false
		}
	}
	for _, stmt := range append([]ast.Stmt{point}, r.Following(point)...) {
		if stmt == leading {
			break
		}
		isChange := slices.ContainsFunc(r.hidden, func(change query.Change) bool { return fix.Within(r.Stmt(change.Chain), stmt) })
		isStraight = isStraight && isChange && !fix.Has[*ast.ReturnStmt](stmt) && !fix.Has[*ast.BranchStmt](stmt)
	}
	return !isStraight
}

// doubts returns what a copy of value assumes. It assumes nothing if the scene is closed, the comparison hides
// one change that a second round does not make again, and all that it decides is whether that change is saved.
func (r repair) doubts(value ast.Expr) fix.Doubts {
	var doubts fix.Doubts
	scene := r.calls.SceneOf(r.flow)
	doubts.If(!r.hidesOneSettledChange() || scene.ReadsAt(nil, query.FieldAt(r.change.At).Overlaps), "that each change is meant to count, and none is made anew in every round")
	doubts.If(!r.decidesOnlyTheSave(scene), "that the code which runs after a difference is right, and ends")
	doubts.If(scene.Reads(query.ChangesWithEachSave), "that the next round, which the save now sets off, does not change %s again", r.Text(value))
	copied, t := r.copiedType(value), r.TypeOf(value)
	isExact := copied == nil || r.calls.CopiesFaithfully(copied) && !model.ComparesByReflection(r.Callee(r.call))
	doubts.If(!isExact || defiesComparison(t, map[types.Type]bool{}) || !model.FitsInObject(t) && !model.IsObject(t), "that a copy of %s equals its original", r.Text(value))
	doubts.If(ssax.Is[*types.Pointer](t) && !model.IsObject(t), "that %s is not nil, or its DeepCopy takes nil", r.Text(value))
	doubts.If(scene.SavesKindWithTwin(), "that the Go type has all that the stored object holds, as the Update deletes the rest")
	doubts.IfRuled(scene)
	doubts.IfOpen(scene, "changes %s too, or relies on the comparison finding no difference", r.Text(value))
	return doubts
}

// hidesOneSettledChange reports whether one statement makes all the changes, to scalars and from constants and parameters.
func (r repair) hidesOneSettledChange() bool {
	return !slices.ContainsFunc(r.writes(), func(write query.Change) bool {
		isSettled := write.Site == r.change.Site && write.StoresGivenValue() && !write.IsDefault()
		return len(write.Field) > 0 && !isSettled
	}) && r.change.StoresGivenValue()
}

// decidesOnlyTheSave reports whether the verdict is the result of a function without callers in sight, or a
// difference alone leads to an Update that has just this change to store.
func (r repair) decidesOnlyTheSave(scene *query.Scene) bool {
	verdict, ok := r.comparison.Site.(*ssa.Call)
	if !ok {
		return false
	}
	if len(scene.Saves) == 0 {
		return len(r.calls.Callers(r.flow.SSA)) == 0 && len(ssax.Users[*ssa.Return](verdict)) == len(*verdict.Referrers())
	}
	save, branches := scene.Saves[0], ssax.Users[*ssa.If](verdict)
	if len(scene.Saves) > 1 || len(scene.Callbacks) > 0 || !returnsAlike(verdict, save) || save.Verb != model.Update || len(branches) != 1 || len(*verdict.Referrers()) != 1 ||
		scene.ReadsAfter(verdict, func(read access.Field) bool { return !model.IsName(read) }) {
		return false
	}
	differs, pending := branches[0].Block().Succs[1], r.flow.Pending(&save.Subject, save)
	return len(differs.Preds) == 1 && differs == save.Site.Block() && len(pending) > 0 && !slices.ContainsFunc(pending, func(change query.Change) bool {
		return change.Site != r.change.Site || change.Field.Part()&save.Stores == 0
	})
}

// returnsAlike reports whether each way on from the verdict returns only zeros, or the error of the save.
func returnsAlike(verdict *ssa.Call, save *timeline.Event) bool {
	return !slices.ContainsFunc(query.Afterwards(verdict), func(instr ssa.Instruction) bool {
		ret, ok := instr.(*ssa.Return)
		return ok && slices.ContainsFunc(ret.Results, func(result ssa.Value) bool {
			call, isCall := ssax.CallOf(result)
			return !ssax.IsZero(result) && (!isCall || call != save.Site)
		})
	})
}

// defiesComparison reports whether a t can hold a NaN, which equals no copy, or a field or an interface that the
// comparison has never looked into, as it stops at shared memory. It may panic there.
func defiesComparison(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || model.IsComparedByMeaning(t) {
		return false
	}
	seen[t] = true
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return under.Info()&(types.IsFloat|types.IsComplex) != 0
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return !field.Exported() || defiesComparison(field.Type(), seen) })
	case interface{ Elem() types.Type }:
		return defiesComparison(under.Elem(), seen)
	}
	return types.IsInterface(t)
}
