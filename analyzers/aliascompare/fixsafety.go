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

// doubts returns what a copy of value assumes if it is taken at a node.
func (r repair) doubts(value ast.Expr, at ast.Node) fix.Doubts {
	var doubts fix.Doubts
	doubts.If(r.mayDecideOnAnotherRound(at), "that the loop still ends once the comparison sees each change")
	doubts.If(slices.ContainsFunc(r.hidden, query.Change.IsDefault), "that a default counts as a change")
	doubts.If(r.losesSight(at), "that the code which gets the object before the comparison makes no change that should be ignored")
	doubts.If(r.TakesLock(at, r.call), "that %s may be read at line %d without the lock", r.Text(value), r.Line(at))
	doubts.If(r.hidesSeveralChanges(), "that each of the changes is meant to count, and none is made in every round")
	doubts.If(slices.ContainsFunc(r.hidden, func(change query.Change) bool { return !change.StoresGivenValue() }),
		"that the change gives the same value in each round, or is meant to count each time")
	doubts.If(!model.ComparesByReflection(r.Callee(r.call)) && !model.ComparesShallowly(r.Callee(r.call)) && !model.FitsInObject(r.TypeOf(value)) && !model.IsObject(r.TypeOf(value)),
		"that the comparison can look into %s, as Semantic.DeepEqual panics on an unexported field", r.Text(value))
	doubts.If(r.handles(model.IsTime), "that no timestamp is written in every round")
	doubts.If(holdsFloat(r.TypeOf(value), map[types.Type]bool{}), "that %s holds no NaN, which equals no copy", r.Text(value))
	doubts.If(model.ComparesByReflection(r.Callee(r.call)) && r.handles(model.CachesItsText),
		"that no Quantity in %s is printed before the comparison, which changes it", r.Text(value))
	if copied := r.copiedType(value); copied != nil {
		doubts.If(slices.ContainsFunc(r.call.Args, func(side ast.Expr) bool {
			place, ok := r.Source(side)
			return ok && r.IsTestedForNil(place, at, r.call)
		}), "that DeepCopy takes nil")
		doubts.If(types.IsInterface(copied), "that %s is not nil", r.Text(value))
		doubts.If(model.IsUnstructured(copied), "that the object holds only JSON values, as DeepCopy panics on others")
		doubts.If(r.calls.DeclaresCopier(copied), "that DeepCopy leaves out no field, and keeps empty and nil apart")
	}
	return doubts
}

// hidesSeveralChanges reports whether a second statement makes a change that the comparison misses.
func (r repair) hidesSeveralChanges() bool {
	return slices.ContainsFunc(r.writes(), func(other query.Change) bool {
		isSame := other.Site == r.change.Site && other.Chain.Last().Position == r.change.Chain.Last().Position
		return !isSame && other.Manner.Visible() && r.isOnBothSides(other.Event) &&
			r.flow.MayPrecede(other.Event, r.comparison) && r.flow.AfterTaking(other.Event, r.comparison)
	})
}

// handles reports whether the function has a value of such a type in hand before it compares.
func (r repair) handles(isOfType func(types.Type) bool) bool {
	return slices.ContainsFunc(query.Body(r.flow.SSA), func(instr ssa.Instruction) bool {
		v, ok := instr.(ssa.Value)
		return ok && isOfType(v.Type()) && r.flow.Layout.Precedes(instr, r.comparison.Site)
	})
}

func holdsFloat(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return under.Info()&(types.IsFloat|types.IsComplex) != 0
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return holdsFloat(field.Type(), seen) })
	case interface{ Elem() types.Type }:
		return holdsFloat(under.Elem(), seen)
	}
	return false
}

func (r repair) losesSight(from ast.Node) bool {
	return slices.ContainsFunc(r.flow.Events, func(e *timeline.Event) bool {
		if e.Kind != timeline.Escape || !r.isBetween(e, from) {
			return false
		}
		return slices.Contains(r.comparison.Subject.Roots(), e.At.Root) || slices.Contains(r.comparison.Base.Roots(), e.At.Root)
	})
}

// mayDecideOnAnotherRound reports whether the comparison, or a call of its function that
// uses the result, is in a loop without a fixed number of rounds, a callback or a recursion.
func (r repair) mayDecideOnAnotherRound(taken ast.Node) bool {
	if closure := fix.Enclosing[*ast.FuncLit](r.Decl, r.call); closure != nil && !fix.Within(taken, closure) && !fix.Is[*ast.DeferStmt](r.Parent(r.Parent(closure))) {
		return true
	}
	if query.IsInOpenLoop(r.comparison.Site) {
		return true
	}
	fn := r.flow.SSA
	hasVerdict := slices.ContainsFunc(slices.Collect(fn.Signature.Results().Variables()), func(result *types.Var) bool { return ssax.IsBool(result.Type()) })
	return slices.ContainsFunc(r.calls.Callers(fn), func(call ssa.CallInstruction) bool {
		return call.Parent() == fn || hasVerdict && (call.Common().StaticCallee() != fn || query.IsInOpenLoop(call))
	})
}
