package aliascompare

import (
	"fmt"
	"go/ast"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A lateCopy is a comparison of an object with a deep copy of it, and a change that the copy was made with.
type lateCopy struct {
	flow                 *query.Flow
	comparison, snapshot *timeline.Event
	current              *timeline.Operand // the side that is not the copy
	compared             access.Field      // of what the snapshot copies
	change               query.Change
}

func (l lateCopy) Events() []*timeline.Event {
	return []*timeline.Event{l.comparison, l.snapshot, l.change.Event}
}

// findLateCopy returns the first change without an excuse that the old side of a comparison has too.
func findLateCopy(in *rule.Inquiry, f *query.Flow, comparison *timeline.Event) (lateCopy, bool) {
	for _, sides := range [][2]*timeline.Operand{{&comparison.Subject, &comparison.Base}, {&comparison.Base, &comparison.Subject}} {
		l, ok := lateCopy{flow: f, comparison: comparison, current: sides[1]}.withSnapshotOf(sides[0])
		if !ok {
			continue
		}
		for _, l.change = range f.Pending(&l.snapshot.Subject, l.snapshot) {
			if l.change.SetsValue() && l.change.Via == nil && l.compared.Contains(l.change.Field) && !lateExcuses.Cover(in, l) {
				return l, true
			}
		}
	}
	return lateCopy{}, false
}

// withSnapshotOf finds the deep copy that old is a part of, if the current side is the same part of its original.
func (l lateCopy) withSnapshotOf(old *timeline.Operand) (lateCopy, bool) {
	copied, current := placeOf(old), placeOf(l.current)
	if copied == nil || current == nil {
		return l, false
	}
	for _, snapshot := range l.flow.Certain(timeline.Snapshot) {
		path, isCopy := copied.Below(snapshot.At)
		if snapshot.Shallow || !isCopy || !l.flow.Directly(snapshot, l.comparison, &snapshot.Subject) {
			continue
		}
		field, isOriginal := snapshot.Subject.FieldOf(current)
		if original, ok := snapshot.Subject.Content.Includes(current); ok && !isOriginal {
			field, isOriginal = access.FieldOf(original), true
		}
		if isOriginal && slices.Equal(field, access.FieldOf(path)) {
			l.snapshot, l.compared = snapshot, field
			return l, true
		}
	}
	return l, false
}

// placeOf returns the one location that an operand is at, or was read from, or nil.
func placeOf(operand *timeline.Operand) *heap.Loc {
	terms := operand.Content.Alternatives()
	switch {
	case len(terms) == 1 && (terms[0].Loc.Root.Kind == heap.Copy && len(operand.Content.Assigned()) == 0 || operand.Pointer == nil):
		return terms[0].Loc
	case len(operand.Objects) == 1:
		return operand.Object()
	}
	return nil
}

// laterChanges returns whatever may change the compared part, on either side, between the copy and the comparison.
func (l lateCopy) laterChanges() []query.Change {
	copied := timeline.NewOperand(l.snapshot.At.At(access.Addr).Initial(), l.snapshot.At.Initial())
	writes := slices.Concat(l.flow.Touching(&l.snapshot.Subject, timeline.Write), l.flow.Touching(&copied, timeline.Write))
	writes = slices.DeleteFunc(writes, func(write query.Change) bool { return !write.Field.Overlaps(l.compared) })
	return slices.DeleteFunc(append(writes, l.flow.Touching(l.current, timeline.Write)...), func(write query.Change) bool {
		return !write.Uncertain && !l.flow.Between(l.snapshot, write.Event, l.comparison)
	})
}

// hasLaterChanges reports whether the comparison has something else to find. The assignment of a
// value in which the change was made does not count: the change is what it is there to bring.
func (l lateCopy) hasLaterChanges() bool {
	later := l.laterChanges()
	if slices.ContainsFunc(later, l.bringsChange) {
		return false
	}
	return len(later) > 0 || slices.ContainsFunc(l.flow.Events, func(e *timeline.Event) bool {
		concerns := e.Kind == timeline.Invoke || e.Replies() && e.Subject.Related(l.snapshot.Subject) ||
			(e.Kind == timeline.Escape || e.Kind == timeline.Write && !e.Manner.Visible()) && slices.Contains(l.snapshot.Subject.Roots(), e.At.Root)
		return concerns && l.flow.Between(l.snapshot, e, l.comparison)
	})
}

func (l lateCopy) bringsChange(later query.Change) bool {
	store, ok := later.Site.(*ssa.Store)
	if !ok || !later.Field.Contains(l.change.Field) || l.change.At.Storage() == later.At.Storage() {
		return false
	}
	variable, isVariable := ssax.Loaded(store.Val).(*ssa.Alloc)
	if call, ok := ssax.CallOf(ssax.Stored(store.Val)); ok && call == l.change.Site {
		return true
	}
	return slices.ContainsFunc(l.change.Site.Operands(nil), func(operand *ssa.Value) bool { return isVariable && *operand == variable || *operand == store.Val })
}

// save returns the save of the changed part that the comparison may keep from being made, or nil.
func (l lateCopy) save() *timeline.Event {
	original := l.snapshot.Subject.Object()
	for _, save := range l.flow.Certain(timeline.Request) {
		if field, ok := save.Subject.FieldOf(original); save.Saves() && ok && l.flow.Before(l.comparison, save) && !l.flow.Inevitably(l.comparison, save) &&
			save.Covers(slices.Concat(field, l.change.Field)) && save.Base.Object() == nil {
			return save
		}
	}
	return nil
}

func (l lateCopy) isStoredAnyway() bool {
	return slices.ContainsFunc(l.flow.Landmarks, func(request *timeline.Event) bool {
		return request != l.save() && l.flow.Sends(request, l.change)
	})
}

func (l lateCopy) report(in *rule.Inquiry) rule.Report {
	proposal := l.fix(in)
	return rule.Report{
		Check: lateSnapshot,
		At:    syntax.Statement(in.Pass, l.comparison.Chain).Position,
		Message: fmt.Sprintf("the old value is copied from %s after the change to %s, so this comparison misses it and %s is skipped",
			syntax.Name(in.Pass, l.snapshot.Subject.Object()), l.change.Field.Collection(), query.Verb(l.save())),
		Trace:   slices.Concat(l.change.Steps(), l.snapshot.Chain.Steps("the copy is made with the change in it"), l.comparison.Chain.Steps("both sides hold the new value")),
		Writes:  []query.Change{l.change},
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}

// fix moves the copy above the change.
func (l lateCopy) fix(in *rule.Inquiry) fix.Proposal {
	at := syntax.Statement(in.Pass, l.comparison.Chain).Position
	words := fix.Proposal{Remedy: "take the copy before the change at " + fix.Where(l.change.Chain.Position, at)}
	d := fix.DeclAt(in.Pass, at)
	if d == nil || !d.IsDirect(l.snapshot.Chain) || d.Stmt(l.change.Chain) == nil {
		return words
	}
	copying, ok := d.Stmt(l.snapshot.Chain).(*ast.AssignStmt)
	if !ok || len(copying.Lhs) > 1 || fix.Copied(copying.Rhs[0]) == nil || d.Listed(copying) != copying {
		return words
	}
	old, isPlace := d.PlaceOf(copying.Lhs[0])
	point := d.SnapshotPoint(l.flow, &l.snapshot.Subject, fix.Copied(copying.Rhs[0]), d.Stmt(l.change.Chain), copying)
	if !isPlace || d.Declaration(old) != copying.Lhs[0] || point == nil || d.Parent(point) != d.Parent(copying) || isShadowed(old, point) {
		return words
	}
	draft := d.NewDraft()
	draft.Move(copying, point)
	if p := draft.Propose(fmt.Sprintf("move the copy above line %d", d.Line(point)), "that every change from there on is meant to count as a difference"); p.Edits != nil {
		return p
	}
	return words
}

// isShadowed reports whether declaring the variable above a statement would hide another one.
func isShadowed(variable fix.Place, above ast.Stmt) bool {
	_, hidden := variable.Var.Parent().LookupParent(variable.Var.Name(), above.Pos())
	return hidden != nil
}
