// Package aliascompare reports comparisons of a value with an "old" one that
// shares its memory.
package aliascompare

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const alwaysEqual = "always-equal"

// maxCalls is how far down a comparison still asks about what its caller changed.
const maxCalls = 2

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "aliascompare", Manual: manual, Checks: []string{alwaysEqual}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is a comparison, with a change that shows on both of its sides.
type bug struct {
	flow       *query.Flow
	comparison *timeline.Event
	change     query.Change
}

func find(pass *analysis.Pass, pkg *engine.Package) []rule.Report {
	return rule.PerFunction(pass, pkg, func(f *query.Flow) (reports []rule.Report) {
		for _, comparison := range f.Certain(timeline.Compare) {
			if comparison.Chain.Calls() > maxCalls || syntax.InTest(comparison.Chain.Position) || comparison.Subject.SpansRounds(comparison.Base) {
				continue
			}
			if change, ok := unnoticed(f, comparison); ok {
				reports = append(reports, bug{f, comparison, change}.report(pass))
			}
		}
		return reports
	})
}

func unnoticed(f *query.Flow, comparison *timeline.Event) (query.Change, bool) {
	for _, change := range f.Touching(&comparison.Subject, timeline.Write) {
		field, inBoth := comparison.Base.FieldOf(change.At)
		if !inBoth || !change.Manner.Visible() || change.Uncertain || !slices.Equal(field, change.Field) || !f.Before(change.Event, comparison) {
			continue
		}
		if query.JudgedInCallee(comparison, change.Event) && comparison.Inherited.Related {
			break
		}
		if f.AfterTaking(change.Event, comparison) && surelyShare(comparison, change) && !isSharedOnPurpose(f, comparison, change) {
			return change, true
		}
	}
	return query.Change{}, false
}

// surelyShare leaves out two values that each only may hold the changed memory,
// since they may do so on different paths, and two elements of one list.
func surelyShare(comparison *timeline.Event, change query.Change) bool {
	if slices.ContainsFunc(comparison.Subject.Content.Alternatives(), isElement) && comparison.Subject.Pointer == nil ||
		slices.ContainsFunc(comparison.Subject.Pointer.Alternatives(), isElement) {
		return false
	}
	return comparison.Subject.Surely(change.At) || comparison.Base.Surely(change.At) || isOneField(comparison.Subject.Pointer, comparison.Base.Pointer)
}

// isSharedOnPurpose reports whether the helper that makes the change has itself given
// one side that part of the other, to keep it from counting as a difference.
func isSharedOnPurpose(f *query.Flow, comparison *timeline.Event, change query.Change) bool {
	writes := slices.Concat(f.Touching(&comparison.Subject, timeline.Write), f.Touching(&comparison.Base, timeline.Write))
	return slices.ContainsFunc(writes, func(write query.Change) bool {
		return write.Manner == timeline.Restores && query.JudgedInCallee(write.Event, change.Event) &&
			len(write.Field) < len(change.Field.Collection()) && write.Field.Contains(change.Field)
	})
}

// isOneField reports whether two values are read from the same field, whichever reply last filled it.
func isOneField(a, b *heap.Value) bool {
	return len(a.Alternatives()) > 0 && heap.Equal(a, b) && !slices.ContainsFunc(a.Terms[1:], func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Reply || term.Loc.Step != a.Terms[0].Loc.Step
	})
}

func (b bug) report(pass *analysis.Pass) rule.Report {
	change := b.change
	if len(change.Field) == 0 || change.Field[0] == access.Elem {
		change.Field = holderOf(change.At)
	}
	remedy, edits := b.fix(pass)
	return rule.Report{
		Check:   alwaysEqual,
		At:      syntax.Statement(pass, b.comparison.Chain).Position,
		Message: fmt.Sprintf("both sides of this comparison share %s, so it misses the change made there", change.Field.Collection()),
		Trace:   append(change.Steps(), b.comparison.Chain.Steps("both sides hold the new value")...),
		Remedy:  remedy,
		Edits:   edits,
	}
}

func isElement(term heap.Term) bool {
	return term.Loc.Step == access.Elem || term.Loc.Step == access.Addr && term.Loc.Parent.Step == access.Elem
}

// holderOf names the map or slice that l is in, where the comparison is given nothing around it.
func holderOf(l *heap.Loc) access.Field {
	path := l.Path()
	for i, step := range slices.Backward(path) {
		if step.IsName() && path[i:].Leaves() && (slices.Contains(path[i:], access.Elem) || !slices.Contains(path, access.Elem)) {
			return access.Field{step}
		}
	}
	return access.Field{"memory"}
}
