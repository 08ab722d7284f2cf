package aliascompare

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix freezes the old side. It never copies the side that is written to, since
// other code may count on that write reaching the object.
func (b bug) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	at := syntax.Statement(pass, b.comparison.Chain).Position
	if d := fix.DeclAt(pass, at); d != nil {
		call, change := d.Call(b.comparison.Chain), d.Stmt(b.change.Chain)
		if call != nil && change != nil && len(call.Args) >= 2 {
			for _, mend := range []func(*fix.Draft, *ast.CallExpr, ast.Stmt) string{b.copyAlias, b.snapshotOldSide} {
				draft := d.NewDraft()
				if remedy := mend(draft, call, change); remedy != "" && draft.Edits() != nil {
					return remedy, draft.Edits()
				}
			}
		}
	}
	return fmt.Sprintf("take a deep copy of the old value before the change at %s, and compare with that",
		fix.Where(b.change.Chain.Position, at)), nil
}

// copyAlias turns old := obj.Status into a deep copy.
func (b bug) copyAlias(draft *fix.Draft, call *ast.CallExpr, change ast.Stmt) string {
	var values []ast.Expr
	for _, arg := range call.Args {
		if value := draft.Alias(b.flow, arg, change); value != nil && fix.HasReferences(draft.TypeOf(arg)) && isOriginOfAnother(draft, value, call) {
			values = append(values, value)
		}
	}
	if len(values) != 1 {
		return ""
	}
	copied := draft.Copy(values[0])
	draft.Replace(values[0], copied)
	return fmt.Sprintf("make the old value a deep copy on line %d: %s", draft.Line(values[0]), copied)
}

// isOriginOfAnother reports whether value is taken from what the call also gets directly.
func isOriginOfAnother(draft *fix.Draft, value ast.Expr, call *ast.CallExpr) bool {
	source, _ := draft.Source(value)
	return draft.Mentions(call, source)
}

// snapshotOldSide applies where the change goes through one side only, which makes the other the old one.
func (b bug) snapshotOldSide(draft *fix.Draft, call *ast.CallExpr, change ast.Stmt) string {
	if !draft.IsDirect(b.comparison.Chain) {
		return ""
	}
	for i, old := range call.Args[:2] {
		kept, isPlace := draft.Source(old)
		changed, isOtherPlace := draft.Source(call.Args[1-i])
		if !isPlace || !isOtherPlace || kept.Var == changed.Var || !draft.Mentions(change, changed) {
			continue
		}
		point := draft.SnapshotPoint(b.flow, &b.comparison.Subject, old, change, old)
		if point == nil || isWrittenThrough(draft, kept, changed, point, call) {
			continue
		}
		name := draft.Name("old", b.rank())
		line := name + " := " + draft.Copy(old)
		draft.InsertBefore(point, line)
		draft.Replace(old, name)
		return fmt.Sprintf("keep the old value above line %d, %s, and compare with that", draft.Line(point), line)
	}
	return ""
}

// isWrittenThrough reports whether the code changes the old side by its own name
// too, which the comparison should go on seeing.
func isWrittenThrough(draft *fix.Draft, kept, changed fix.Place, from, to ast.Node) bool {
	return slices.ContainsFunc(draft.Exposures(kept), func(use ast.Expr) bool {
		return from.Pos() <= use.Pos() && use.Pos() < to.Pos() && !slices.Contains(draft.Holders(use), fix.Place{Var: changed.Var})
	})
}

// rank counts the earlier bugs of the function, whose fixes may declare a variable too.
func (b bug) rank() int {
	rank := 0
	for _, other := range b.flow.Certain(timeline.Compare) {
		if _, ok := judge(nil, b.flow, other); ok && other.Chain.Compare(b.comparison.Chain.Position) < 0 {
			rank++
		}
	}
	return rank
}
