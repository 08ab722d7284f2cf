package mergefrom

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// A repair is a bug with the syntax of its patch.
type repair struct {
	bug
	*fix.Draft
	call *ast.CallExpr // sends the patch
	base ast.Expr      // the argument that becomes the base, or nil if that is out of sight
}

func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	at := syntax.Statement(pass, b.patch.Chain).Position
	if d := fix.DeclAt(pass, at); d != nil && d.Call(b.patch.Chain) != nil && !b.isHandMadeUnstructured() {
		call := d.Call(b.patch.Chain)
		for _, mend := range b.mendings() {
			r := repair{b, d.NewDraft(), call, baseOf(d, call)}
			if remedy := mend(r); remedy != "" && r.Edits() != nil {
				return remedy, r.Edits()
			}
		}
	}
	name, change := b.name(pass), "its first change"
	if len(b.lost) > 0 {
		change = "the change at " + fix.Where(b.lost[0].Chain.Position, at)
	}
	if b.check == swapped {
		return fmt.Sprintf("patch the object that holds %s, and make the base a deep copy from before it", change), nil
	}
	if fork := b.patch.Fork(); b.check == lateBase && fork != nil {
		return fmt.Sprintf("take the snapshot of %s (now at %s) before %s, or make the change after it",
			name, fix.Where(fork.Chain.Last().Position, at), change), nil
	}
	return fmt.Sprintf("make the base a deep copy of %s, taken before %s", name, change), nil
}

// mendings returns the edits to try. Each returns its remedy, or "" if it does not apply.
func (b bug) mendings() []func(repair) string {
	switch b.check {
	case sameBase:
		return []func(repair) string{repair.diffFromNothing, repair.copyAlias, repair.copyInPlace, repair.snapshotBase}
	case shallowBase:
		return []func(repair) string{repair.copyAlias, repair.snapshotBase}
	case lateBase:
		return []func(repair) string{repair.hoistSnapshot}
	}
	return []func(repair) string{repair.swap, repair.snapshotTarget}
}

// isHandMadeUnstructured reports whether DeepCopy may panic, as it does on an int.
func (b bug) isHandMadeUnstructured() bool {
	object := b.target()
	return object != nil && object.Shape == heap.Unstructured && b.flow.IsBuilt(&b.patch.Subject, b.patch.Event)
}

// baseOf follows the operands of call to MergeFrom or its like, and returns its argument.
func baseOf(d *fix.Decl, call *ast.CallExpr) ast.Expr {
	operands := slices.Clone(call.Args)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		operands = append(operands, method.X)
	}
	for _, operand := range operands {
		if value := d.Definition(operand); value != nil && isUsedOnce(d, operand) {
			operand = value
		}
		if maker, ok := operand.(*ast.CallExpr); ok && model.KeepsPatchBase(d.Callee(maker)) {
			return maker.Args[0]
		}
	}
	return nil
}

func isUsedOnce(d *fix.Decl, variable ast.Expr) bool {
	place, ok := d.PlaceOf(variable)
	return ok && len(slices.DeleteFunc(d.Uses(place), d.IsPrinted)) == 2
}

// changes returns what a base must not hold. Where one object is on both sides, that
// includes what a call may have changed unseen.
func (r repair) changes() []query.Change {
	if r.check != sameBase {
		return r.lost
	}
	return slices.DeleteFunc(slices.Clone(r.patch.Shared), func(change query.Change) bool {
		isDefault := change.IsDefault() && change.Field.IsSpec() && r.Happens(change.Event, r.Root, r.base)
		return isDefault || !change.SetsValue() && change.Manner != timeline.Opaque && change.Manner != timeline.Supplied
	})
}

// diffFromNothing sends every field of an object that was built for the patch.
func (r repair) diffFromNothing() string {
	if r.base == nil || !r.isNew() || !model.IsTypedObject(ssax.Indirect(r.TypeOf(r.base))) ||
		!fix.Is[*ast.CompositeLit](fix.Bare(r.Definition(r.base))) ||
		slices.ContainsFunc(r.patch.Shared, func(change query.Change) bool {
			return !change.Manner.Visible() || change.Clears || !r.Happens(change.Event, r.Root, r.base)
		}) {
		return ""
	}
	empty := "&" + r.Type(ssax.Indirect(r.TypeOf(r.base)), r.base) + "{}"
	r.Replace(r.base, empty)
	return fmt.Sprintf("%s is built from nothing, so make the base %s", r.Text(fix.Bare(r.base)), empty)
}

func (r repair) isNew() bool {
	terms := r.patch.Subject.Content.Alternatives()
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term heap.Term) bool { return term.Loc.Root.Kind != heap.Alloc })
}

// copyAlias turns base := obj, or base := *obj, into a deep copy.
func (r repair) copyAlias() string {
	if r.base == nil || len(r.patch.Reversed) > 0 {
		return ""
	}
	value := r.Alias(r.flow, r.base, r.First(r.changes()))
	if base, _ := r.PlaceOf(r.base); value == nil || r.isTarget(base) || r.Repeats(r.call, value) || r.isRefilledAfter(value) {
		return ""
	}
	copied := r.Copy(value)
	r.Replace(value, copied)
	return fmt.Sprintf("make the base a deep copy on line %d: %s", r.Line(value), copied)
}

func (r repair) isTarget(place fix.Place) bool {
	return slices.ContainsFunc(r.call.Args, func(arg ast.Expr) bool {
		used, ok := r.PlaceOf(arg)
		return ok && used == place
	})
}

// copyInPlace applies where the patch is made before all the changes.
func (r repair) copyInPlace() string {
	if _, ok := r.PlaceOf(r.base); !ok || fix.Within(r.base, r.call) || r.Repeats(r.call, r.base) {
		return ""
	}
	if slices.ContainsFunc(r.changes(), func(change query.Change) bool { return change.SetsValue() && r.Happens(change.Event, r.Root, r.base) }) ||
		!r.isTouchedAfter(r.base) || r.isRefilledAfter(r.base) {
		return ""
	}
	copied := r.Copy(r.base)
	r.Replace(r.base, copied)
	return fmt.Sprintf("make the base a deep copy on line %d: %s", r.Line(r.base), copied)
}

func (r repair) isTouchedAfter(node ast.Node) bool {
	return slices.ContainsFunc(r.flow.Events, func(e *timeline.Event) bool {
		return (e.Kind == timeline.Invoke || query.Holds(r.patch.Shared, query.Change{Event: e})) && r.Happens(e, node, r.call)
	})
}

// isRefilledAfter reports whether a reply comes between node and the patch, which
// would then send back whatever others have changed.
func (r repair) isRefilledAfter(node ast.Node) bool {
	return slices.ContainsFunc(r.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Replies() && e.Subject.Overlaps(r.patch.Subject) && r.Happens(e, node, r.call)
	})
}

// snapshotBase copies the base above the first change.
func (r repair) snapshotBase() string {
	if r.base == nil || len(r.patch.Reversed) > 0 || r.check == sameBase && r.isNew() || r.isRefilledAfter(r.base) {
		return ""
	}
	return r.snapshot(r.base, r.base, r.changes())
}

// snapshot copies value above the first of the changes, and puts the copy in the place of use.
func (r repair) snapshot(value, use ast.Expr, changes []query.Change) string {
	point := r.pointFor(value, use, changes)
	if point == nil {
		return ""
	}
	name := r.Name("base", r.rank())
	line := name + " := " + r.Copy(value)
	r.InsertBefore(point, line)
	r.Replace(use, name)
	return fmt.Sprintf("take the base above line %d, %s, and use it on line %d", r.Line(point), line, r.Line(use))
}

// pointFor returns nil if a snapshot above the changes would make the patch send others too.
func (r repair) pointFor(value, use ast.Expr, changes []query.Change) ast.Stmt {
	point := r.SnapshotPoint(r.flow, &r.patch.Subject, value, r.First(changes), use)
	if point == nil || r.Repeats(r.call, use) && !r.isDeferred() {
		return nil
	}
	if slices.ContainsFunc(slices.Concat(r.patch.Early, r.patch.Shared), func(other query.Change) bool {
		isForeign := other.SetsValue() && other.Field.IsSpec() || !other.Manner.Visible()
		return isForeign && !query.Holds(changes, other) && r.Happens(other.Event, point, use)
	}) {
		return nil
	}
	return point
}

func (r repair) isDeferred() bool { return fix.Enclosing[*ast.DeferStmt](r.Decl, r.call) != nil }

// rank counts the earlier bugs of the function, whose fixes may declare a base too.
func (b bug) rank() int {
	rank := 0
	for _, patch := range b.flow.Patches() {
		if _, ok := judge(nil, b.flow, patch); ok && patch.Chain.Compare(b.patch.Chain.Position) < 0 {
			rank++
		}
	}
	return rank
}
