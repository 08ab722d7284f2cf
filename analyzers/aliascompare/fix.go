package aliascompare

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/edit"
	"github.com/aliaslint/aliaslint/internal/syntax"
	"github.com/aliaslint/aliaslint/internal/timeline"
)

// fix freezes the old side. It never copies the side that is written to, since
// other code may count on that write reaching the object.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	at := syntax.Statement(pass, b.comparison.Chain).Position
	if d := edit.DeclAt(pass, at); d != nil {
		call, change := d.Call(b.comparison.Chain), d.Stmt(b.change.Chain)
		if call != nil && change != nil && len(call.Args) >= 2 {
			for _, mend := range []func(*edit.Fix, *ast.CallExpr, ast.Stmt) string{b.copyAlias, b.snapshotOldSide} {
				fix := d.NewFix()
				if remedy := mend(fix, call, change); remedy != "" && fix.Edits() != nil {
					return remedy, fix.Edits()
				}
			}
		}
	}
	return fmt.Sprintf("take a deep copy of the old value before the change at %s, and compare with that",
		edit.Where(b.change.Chain.Position, at)), nil
}

// copyAlias turns old := obj.Status into a deep copy.
func (b bug) copyAlias(fix *edit.Fix, call *ast.CallExpr, change ast.Stmt) string {
	var values []ast.Expr
	for _, arg := range call.Args {
		if value := fix.Alias(b.flow, arg, change); value != nil && edit.HasReferences(fix.TypeOf(arg)) && isOriginOfAnother(fix, value, call) {
			values = append(values, value)
		}
	}
	if len(values) != 1 {
		return ""
	}
	copied := fix.Copy(values[0])
	fix.Replace(values[0], copied)
	return fmt.Sprintf("make the old value a deep copy on line %d: %s", fix.Line(values[0]), copied)
}

// isOriginOfAnother reports whether value is taken from what the call also gets directly.
func isOriginOfAnother(fix *edit.Fix, value ast.Expr, call *ast.CallExpr) bool {
	source, _ := fix.Source(value)
	return fix.Mentions(call, source)
}

// snapshotOldSide applies where the change goes through one side only, which makes the other the old one.
func (b bug) snapshotOldSide(fix *edit.Fix, call *ast.CallExpr, change ast.Stmt) string {
	if !fix.IsDirect(b.comparison.Chain) {
		return ""
	}
	for i, old := range call.Args[:2] {
		kept, isPlace := fix.Source(old)
		changed, isOtherPlace := fix.Source(call.Args[1-i])
		if !isPlace || !isOtherPlace || kept.Var == changed.Var || !fix.Mentions(change, changed) {
			continue
		}
		point := fix.SnapshotPoint(b.flow, &b.comparison.Subject, old, change, old)
		if point == nil || isWrittenThrough(fix, kept, changed, point, call) {
			continue
		}
		name := fix.Name("old", b.rank())
		line := name + " := " + fix.Copy(old)
		fix.InsertBefore(point, line)
		fix.Replace(old, name)
		return fmt.Sprintf("keep the old value above line %d, %s, and compare with that", fix.Line(point), line)
	}
	return ""
}

// isWrittenThrough reports whether the code changes the old side by its own name
// too, which the comparison should go on seeing.
func isWrittenThrough(fix *edit.Fix, kept, changed edit.Place, from, to ast.Node) bool {
	return slices.ContainsFunc(fix.Exposures(kept), func(use ast.Expr) bool {
		return from.Pos() <= use.Pos() && use.Pos() < to.Pos() && !slices.Contains(fix.Holders(use), edit.Place{Var: changed.Var})
	})
}

// rank counts the earlier bugs of the function, whose fixes may declare a variable too.
func (b bug) rank() int {
	rank := 0
	for _, other := range b.flow.Certain(timeline.Compare) {
		if _, ok := unnoticed(b.flow, other); ok && other.Chain.Compare(b.comparison.Chain.Position) < 0 {
			rank++
		}
	}
	return rank
}
