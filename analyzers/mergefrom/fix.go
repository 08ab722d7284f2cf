package mergefrom

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A repair is a bug with the syntax of its patch, and one attempt to mend it.
type repair struct {
	bug
	*fix.Draft
	pass *analysis.Pass
	call *ast.CallExpr // sends the patch
	base ast.Expr      // the argument that becomes the base, or nil if that is out of sight

	taken  ast.Node // where the mended base is taken, or nil if it stays where it is
	copied ast.Expr // what the edit copies there, if anything
	doubts fix.Doubts
}

// fix gives the report its remedy, and an edit if there is one.
func (b bug) fix(in *rule.Inquiry, report *rule.Report) {
	report.Remedy = b.advice(in, report)
	d := fix.DeclAt(in.Pass, report.At)
	if d == nil || d.Call(b.patch.Chain) == nil || b.isHandMadeUnstructured() {
		return
	}
	call := d.Call(b.patch.Chain)
	b = b.inOwnFunction(call)
	for _, mend := range b.mendings() {
		r := &repair{bug: b, Draft: d.NewDraft(), pass: in.Pass, call: call, base: b.baseOf(d, call)}
		if remedy := mend(r); remedy != "" && r.Edits() != nil {
			r.weigh(in, b.name(in.Pass))
			report.Remedy, report.Edits, report.Assumes = remedy, r.Edits(), r.doubts.String()
			return
		}
	}
}

func (b bug) advice(in *rule.Inquiry, report *rule.Report) string {
	name, change := b.name(in.Pass), "its first change"
	if len(b.lost) > 0 {
		change = "the change at " + fix.Where(b.lost[0].Chain.Position, report.At)
	}
	if b.check == swapped {
		return fmt.Sprintf("patch the object that holds %s, and make the base a deep copy from before it", change)
	}
	if fork := b.patch.Fork(); b.check == lateBase && fork != nil {
		return fmt.Sprintf("take the snapshot of %s (now at %s) before %s, or make the change after it",
			name, fix.Where(fork.Chain.Last().Position, report.At), change)
	}
	return fmt.Sprintf("make the base a deep copy of %s, taken before %s", name, change)
}

// inOwnFunction returns the bug as the closure around the call sees it, if that has all of it.
func (b bug) inOwnFunction(call *ast.CallExpr) bug {
	for _, f := range b.callers {
		if _, owns := f.Stretch(call.Pos(), call.End()); !owns || f == b.flow {
			continue
		}
		for _, patch := range f.Patches() {
			if own, ok := judge(nil, f, patch); ok && b.patch.Chain.Reaches(patch.Chain.Position) && own.check == b.check && len(own.lost) == len(b.lost) {
				own.callers = b.callers
				return own
			}
		}
	}
	return b
}

// mendings returns the edits to try. Each returns its remedy, or "" if it does not apply.
func (b bug) mendings() []func(*repair) string {
	switch b.check {
	case sameBase:
		if b.isNew() {
			return []func(*repair) string{(*repair).snapshotBuilt, (*repair).diffFromNothing}
		}
		return []func(*repair) string{(*repair).lowerBase, (*repair).copyAlias, (*repair).copyInPlace, (*repair).snapshotBase}
	case shallowBase:
		return []func(*repair) string{(*repair).copyAlias, (*repair).snapshotBase, (*repair).copySharedArgument}
	case lateBase:
		return []func(*repair) string{(*repair).hoistSnapshot, (*repair).postponeChanges}
	}
	return []func(*repair) string{(*repair).swap, (*repair).snapshotTarget}
}

// isHandMadeUnstructured reports whether DeepCopy may panic, as it does on an int.
func (b bug) isHandMadeUnstructured() bool {
	object := b.target()
	return object != nil && object.Shape == heap.Unstructured && b.flow.IsBuilt(&b.patch.Subject, b.patch.Event)
}

// baseOf follows the operands of call to MergeFrom or its like, and returns its argument.
// Where a helper makes the patch, it returns the one argument that is the base and not the target.
func (b bug) baseOf(d *fix.Decl, call *ast.CallExpr) ast.Expr {
	if maker := makerOf(d, call); maker != nil {
		return maker.Args[0]
	}
	return b.argument(call, func(value *heap.Value) bool {
		given := timeline.NewOperand(value, nil)
		return given.Is(b.patch.Base) && !given.Overlaps(b.patch.Subject)
	})
}

func makerOf(d *fix.Decl, call *ast.CallExpr) *ast.CallExpr {
	operands := slices.Clone(call.Args)
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		operands = append(operands, method.X)
	}
	for _, operand := range operands {
		if value := d.Definition(operand); value != nil {
			operand = value
		}
		if maker, ok := operand.(*ast.CallExpr); ok && model.KeepsPatchBase(d.Callee(maker)) {
			return maker
		}
	}
	return nil
}

// argument returns the only argument of call whose value passes the test, or nil.
func (b bug) argument(call *ast.CallExpr, test func(*heap.Value) bool) ast.Expr {
	var found []ast.Expr
	for i, value := range b.flow.Arguments(call.Lparen) {
		if i < len(call.Args) && test(value) {
			found = append(found, call.Args[i])
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// receiver returns the variable that the statement around expr declares or sets, if it is just one.
func (r *repair) receiver(expr ast.Expr) (fix.Place, *ast.AssignStmt) {
	stmt, ok := fix.Enclosing[ast.Stmt](r.Decl, expr).(*ast.AssignStmt)
	if !ok || len(stmt.Lhs) > 1 || r.Definition(stmt.Lhs[0]) == nil {
		return fix.Place{}, nil
	}
	variable, _ := r.PlaceOf(stmt.Lhs[0])
	return variable, stmt
}

// servesOnlyThePatch reports whether the value of expr goes nowhere but to the call,
// through variables that are set once and used once.
func (r *repair) servesOnlyThePatch(expr ast.Expr) bool {
	if fix.Within(expr, r.call) {
		return true
	}
	variable, stmt := r.receiver(expr)
	return stmt != nil && len(r.Uses(variable)) == 2 && r.Uses(variable)[1].Pos() > stmt.End() && r.servesOnlyThePatch(r.Uses(variable)[1])
}

// changes returns what a base must not hold. Where one object is on both sides, that
// includes what a call may have changed unseen, and defaults only if there is nothing else.
func (r *repair) changes() []query.Change {
	if r.check != sameBase {
		return r.lost
	}
	all := slices.DeleteFunc(slices.Clone(r.patch.Shared), func(change query.Change) bool {
		return !change.SetsValue() && change.Manner != timeline.Opaque && change.Manner != timeline.Supplied
	})
	if meant := slices.DeleteFunc(slices.Clone(all), isSpecDefault); len(meant) > 0 {
		return meant
	}
	return all
}

func isSpecDefault(change query.Change) bool { return change.IsDefault() && change.Field.IsSpec() }

// rank counts the earlier bugs of the declaration, whose fixes may declare a base too.
func (b bug) rank() int {
	rank := 0
	for _, patch := range b.flow.Patches() {
		if _, ok := judge(nil, b.flow, patch); ok && patch.Chain.Compare(b.patch.Chain.Position) < 0 {
			rank++
		}
	}
	return rank
}
