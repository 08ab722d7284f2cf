package aliascompare

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A repair is a bug with the syntax that its edits are about.
type repair struct {
	bug
	*fix.Decl
	calls  *query.CallGraph
	call   *ast.CallExpr  // the comparison, or the helper that makes it
	hidden []query.Change // all that the comparison misses
	first  ast.Stmt       // makes the first of them
}

// fix freezes the old side. It never copies the side that is written to, since
// other code may count on that write reaching the object.
func (b bug) fix(in *rule.Inquiry) fix.Proposal {
	at := syntax.Statement(in.Pass, b.comparison.Chain).Position
	if b.comparison.Inherited.Aliased && syntax.Statement(in.Pass, b.comparison.Chain).Next != nil {
		return fix.Proposal{Remedy: "make the old value a deep copy where the helper takes it, above the comparison at " + fix.Where(b.comparison.Chain.Last().Position, at)}
	}
	if d := fix.DeclAt(in.Pass, at); d != nil {
		r := repair{bug: b, Decl: d, calls: query.NewCallGraph(in.Package), call: d.Call(b.comparison.Chain), hidden: b.hiddenChanges()}
		if r.first = d.First(r.hidden); r.call != nil && r.first != nil && len(r.call.Args) >= 2 {
			copied, snapshot := r.copyAlias(), r.snapshotOldSide()
			for _, isWanted := range []func(fix.Proposal) bool{fix.Proposal.IsSafe, func(p fix.Proposal) bool { return p.Edits != nil }} {
				if proposals := []fix.Proposal{copied, snapshot}; slices.ContainsFunc(proposals, isWanted) {
					return proposals[slices.IndexFunc(proposals, isWanted)]
				}
			}
		}
	}
	return fix.Proposal{Remedy: fmt.Sprintf("take a deep copy of the old value before the change at %s, and compare with that",
		fix.Where(b.change.Chain.Position, at))}
}

// hiddenChanges returns the changes that show on both sides, and are not meant to.
func (b bug) hiddenChanges() []query.Change {
	hidden := []query.Change{b.change}
	for _, change := range b.flow.Touching(&b.comparison.Subject, timeline.Write) {
		if change.Event != b.change.Event && b.isOnBothSides(change.Event) && b.flow.Before(b.change.Event, change.Event) && b.flow.Before(change.Event, b.comparison) {
			hidden = append(hidden, change)
		}
	}
	return hidden
}

func (b bug) isOnBothSides(write *timeline.Event) bool {
	_, inSubject := b.comparison.Subject.FieldOf(write.At)
	_, inBase := b.comparison.Base.FieldOf(write.At)
	return inSubject && inBase
}

// copyAlias turns old := obj.Status into a deep copy.
func (r repair) copyAlias() fix.Proposal {
	var olds []ast.Expr
	for _, arg := range r.call.Args {
		if r.aliasIn(arg) != nil {
			olds = append(olds, arg)
		}
	}
	if len(olds) != 1 {
		return fix.Proposal{}
	}
	value := r.aliasIn(olds[0])
	// A copy from before the loop would differ in every round that follows a change.
	if !r.canCopy(value) || r.comesRoundWithout(value) {
		return fix.Proposal{}
	}
	draft := r.NewDraft()
	copied := draft.Copy(value)
	draft.Replace(value, copied)
	doubts := r.doubts(value)
	r.weighOtherUses(&doubts, olds[0])
	return draft.Propose(fmt.Sprintf("make the old value a deep copy on line %d: %s", r.Line(value), copied), doubts.String())
}

// aliasIn returns the value of the variable that arg starts from, if that is taken once,
// before the change, from what the call also gets directly, and is not written through.
func (r repair) aliasIn(arg ast.Expr) ast.Expr {
	place, ok := r.Source(arg)
	if !ok || !fix.HasReferences(r.TypeOf(arg)) {
		return nil
	}
	variable := fix.Place{Var: place.Var}
	name, ok := r.Declaration(variable).(*ast.Ident)
	if !ok {
		return nil
	}
	value := r.Definition(name)
	source, ok := r.Source(value)
	if !ok || value.Pos() > r.first.Pos() || !r.Mentions(r.call, source) || r.isWrittenThrough(variable) {
		return nil
	}
	return value
}

// isWrittenThrough reports whether a statement that names the variable, other than the comparison, writes to a side.
func (r repair) isWrittenThrough(variable fix.Place) bool {
	return slices.ContainsFunc(r.writes(), func(write query.Change) bool {
		stmt := r.Stmt(write.Chain)
		return stmt != nil && !fix.Within(r.call, stmt) && r.Mentions(stmt, variable) && !fix.Within(r.Declaration(variable), stmt)
	})
}

// writes returns all writes to either side.
func (b bug) writes() []query.Change {
	return slices.Concat(b.flow.Touching(&b.comparison.Subject, timeline.Write), b.flow.Touching(&b.comparison.Base, timeline.Write))
}

// snapshotOldSide applies where the change goes through one side only, which makes the other the old one.
func (r repair) snapshotOldSide() fix.Proposal {
	point := r.Above(r.first, r.call)
	if !r.IsDirect(r.comparison.Chain) || point == nil || fix.Within(r.call, point) || r.call.Pos() < point.Pos() || r.comesRoundWithout(point) {
		return fix.Proposal{}
	}
	for i, old := range r.call.Args[:2] {
		kept, isPlace := r.Source(old)
		changed, isOtherPlace := r.Source(r.call.Args[1-i])
		if !isPlace || !isOtherPlace || kept.Var == changed.Var || !r.Mentions(r.first, changed) {
			continue
		}
		side := []*timeline.Operand{&r.comparison.Subject, &r.comparison.Base}[i]
		if !r.canCopy(old) || !r.IsStable(kept, point, old) || r.IsTestedForNil(kept, point, old) || r.changesAlone(side, point) {
			continue
		}
		draft := r.NewDraft()
		name := draft.Name("old", r.rank())
		line := name + " := " + draft.Copy(old)
		draft.InsertBefore(point, line)
		draft.Replace(old, name)
		doubts := r.doubts(old)
		doubts.If(r.passesGuards(point), "that %s is ready to be read at line %d", r.Text(old), r.Line(point))
		return draft.Propose(fmt.Sprintf("keep the old value above line %d, %s, and compare with that", r.Line(point), line), doubts.String())
	}
	return fix.Proposal{}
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
