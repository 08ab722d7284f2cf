package mergefrom

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// copyAlias turns base := obj, or base := *obj, into a deep copy.
func (r *repair) copyAlias() string {
	base, isPlace := r.PlaceOf(r.base)
	if !isPlace || len(r.patch.Reversed) > 0 || r.isTarget(base) && r.IsDirect(r.patch.Chain) {
		return ""
	}
	value := r.Definition(r.base)
	if _, isPlain := r.Source(value); !isPlain || !r.precedesChanges(value) || slices.ContainsFunc(r.changes(), func(change query.Change) bool {
		return r.Mentions(r.Stmt(change.Chain), base) // the change is made through the alias
	}) {
		return ""
	}
	r.doubts.If(!r.servesOnlyThePatch(value), "that %s is meant to keep the old values wherever it is used", base.Var.Name())
	return r.copyWhereItStands(value)
}

func (r *repair) isTarget(place fix.Place) bool {
	return slices.ContainsFunc(r.call.Args, func(arg ast.Expr) bool {
		used, ok := r.PlaceOf(arg)
		return ok && used == place
	})
}

// precedesChanges reports whether value is taken before all the changes, once for each patch, and with no reply in between.
func (r *repair) precedesChanges(value ast.Expr) bool {
	first := r.First(r.changes())
	return first != nil && value.End() <= first.Pos() && !r.Repeats(r.call, value) && !r.isRefilledAfter(value)
}

// copyInPlace applies where the patch is made before all the changes.
func (r *repair) copyInPlace() string {
	if _, ok := r.PlaceOf(r.base); !ok || fix.Within(r.base, r.call) || r.Repeats(r.call, r.base) && !r.isRetriedAsItIs() {
		return ""
	}
	if slices.ContainsFunc(r.changes(), func(change query.Change) bool { return change.SetsValue() && r.Happens(change.Event, r.Root, r.base) }) ||
		!r.isTouchedAfter(r.base) || r.isRefilledAfter(r.base) {
		return ""
	}
	r.doubts.If(!r.servesOnlyThePatch(r.base), "that every use of the patch is meant to have the change")
	return r.copyWhereItStands(r.base)
}

// copySharedArgument copies a part of the object that was saved before the change, and
// that a helper puts in the base.
func (r *repair) copySharedArgument() string {
	saved := r.argument(r.call, func(value *heap.Value) bool {
		_, shares := value.Shares(r.lost[0].At)
		return shares && !timeline.NewOperand(value, nil).Overlaps(r.patch.Subject)
	})
	value := r.Definition(saved)
	if _, isPlain := r.Source(value); !isPlain || r.IsDirect(r.patch.Chain) || r.First(r.lost) == nil || r.First(r.lost).Pos() < value.End() {
		return ""
	}
	r.doubts.Add("that %s is meant to keep the old values wherever it is used", r.Text(saved))
	return r.copyWhereItStands(value)
}

func (r *repair) copyWhereItStands(value ast.Expr) string {
	copied := r.Copy(value)
	r.Replace(value, copied)
	r.taken, r.copied = value, value
	return fmt.Sprintf("make the base a deep copy on line %d: %s", r.Line(value), copied)
}

// lowerBase takes a patch that is made too early down to the first change, with a copy as its
// base. Above that stand defaults which it must not carry, or a test that the copy needs.
func (r *repair) lowerBase() string {
	place, isPlace := r.PlaceOf(r.base)
	if !isPlace || !r.servesOnlyThePatch(r.base) {
		return ""
	}
	_, stmt := r.receiver(r.base)
	point := r.Above(r.First(r.changes()), r.call)
	if stmt == nil || point == nil || r.Parent(stmt) != r.Parent(point) || point.Pos() < stmt.End() || fix.Within(r.call, point) ||
		r.Repeats(r.call, point) || !r.IsStable(place, stmt, r.call) || r.isRefilledAfter(point) {
		return ""
	}
	passesDefaults := slices.ContainsFunc(r.patch.Shared, func(change query.Change) bool { return isSpecDefault(change) && r.Happens(change.Event, stmt, point) })
	if !passesDefaults && !r.IsTestedForNil(place, stmt, point) {
		return ""
	}
	r.doubts.If(passesDefaults, "that the defaults above line %d are not meant to be stored", r.Line(point))
	maker := r.Text(fix.Enclosing[*ast.CallExpr](r.Decl, r.base))
	mended := strings.Replace(maker, "("+r.Text(r.base), "("+r.Copy(r.base), 1)
	r.InsertBefore(point, strings.Replace(r.Remove(stmt), maker, mended, 1))
	r.taken, r.copied = point, r.base
	return fmt.Sprintf("make the patch above line %d, from a deep copy: %s", r.Line(point), mended)
}

func (r *repair) isTouchedAfter(node ast.Node) bool {
	return slices.ContainsFunc(r.flow.Events, func(e *timeline.Event) bool {
		return (e.Kind == timeline.Invoke || query.Holds(r.patch.Shared, query.Change{Event: e})) && r.Happens(e, node, r.call)
	})
}

// isRefilledAfter reports whether a reply comes between node and the patch, which
// would then send back whatever others have changed.
func (r *repair) isRefilledAfter(node ast.Node) bool {
	return slices.ContainsFunc(r.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Subject.Overlaps(r.patch.Subject) && r.Happens(e, node, r.call)
	})
}

// snapshotBase copies the base above the first change.
func (r *repair) snapshotBase() string {
	if r.base == nil || len(r.patch.Reversed) > 0 || r.isRefilledAfter(r.base) || !r.IsDirect(r.patch.Chain) && r.check == shallowBase && r.isChangedByHelper() {
		return ""
	}
	r.doubts.If(!r.servesOnlyThePatch(r.base), "that every use of the patch is meant to have the change")
	r.doubts.If(makerOf(r.Decl, r.call) == nil, "that %s has no use for %s but as the base", r.Text(r.call.Fun), r.Text(r.base))
	return r.snapshot(r.base, r.base, r.changes())
}

// isChangedByHelper reports whether the helper that patches also writes to the base, which the caller then relies on.
func (r *repair) isChangedByHelper() bool {
	return slices.ContainsFunc(r.flow.Touching(&r.patch.Base, timeline.Write), func(change query.Change) bool { return change.Site == r.patch.Site })
}

// snapshot copies value above the first of the changes, and puts the copy in the place of use.
func (r *repair) snapshot(value, use ast.Expr, changes []query.Change) string {
	point := r.pointFor(value, use, changes)
	if point == nil || r.isLastUse(use) && value != use {
		return ""
	}
	name := r.Name("base", r.rank())
	line := name + " := " + r.Copy(value)
	r.InsertBefore(point, line)
	r.Replace(use, name)
	r.taken, r.copied = point, value
	return fmt.Sprintf("take the base above line %d, %s, and use it on line %d", r.Line(point), line, r.Line(use))
}

// isLastUse reports whether a local variable would be left unused without this mention.
func (r *repair) isLastUse(use ast.Expr) bool {
	place, ok := r.PlaceOf(use)
	return ok && r.IsLocal(place) && len(r.Uses(place))-len(r.Assignments(place)) < 2
}

// pointFor returns the statement above which to copy value, or nil if the patch would then carry defaults.
func (r *repair) pointFor(value, use ast.Expr, changes []query.Change) ast.Stmt {
	point := r.SnapshotPoint(r.flow, &r.patch.Subject, value, r.First(changes), use)
	if point == nil || r.Repeats(r.call, use) && !r.isDeferred() && !r.isRetriedAsItIs() {
		return nil
	}
	if slices.ContainsFunc(slices.Concat(r.patch.Early, r.patch.Shared), func(other query.Change) bool {
		return isSpecDefault(other) && other.SetsValue() && !query.Holds(changes, other) && r.Happens(other.Event, point, use)
	}) {
		return nil
	}
	// A second attempt finds the change already made, so the base is taken before the first.
	if attempt := fix.Enclosing[*ast.FuncLit](r.Decl, point); attempt != nil && r.isRetriedAsItIs() {
		if place, _ := r.Source(value); r.IsStable(place, r.Listed(attempt), r.call) {
			return r.Listed(attempt)
		}
	}
	return point
}

// isRetriedAsItIs reports whether the patch is in a closure that a library may call again, and that does not read the object.
func (r *repair) isRetriedAsItIs() bool {
	attempt := fix.Enclosing[*ast.FuncLit](r.Decl, r.call)
	if attempt == nil || r.Listed(attempt) == nil {
		return false
	}
	retry, ok := r.Parent(attempt).(*ast.CallExpr)
	return ok && model.RepeatsCallback(r.Callee(retry)) && !r.isRefilledAfter(attempt)
}

func (r *repair) isDeferred() bool { return fix.Enclosing[*ast.DeferStmt](r.Decl, r.call) != nil }
