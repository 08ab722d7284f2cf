// Package aliascompare reports comparisons of a value with an "old" one that
// shares its memory.
package aliascompare

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	alwaysEqual  = "always-equal"
	lateSnapshot = "late-snapshot"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "aliascompare", Manual: manual, Checks: []string{alwaysEqual, lateSnapshot}, Excuses: excuseNames, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is a comparison, with a change that shows on both of its sides.
type bug struct {
	flow       *query.Flow
	comparison *timeline.Event
	change     query.Change
	siblings   []query.Change // the changes that show on both sides, up to this one
}

func (b bug) Events() []*timeline.Event { return []*timeline.Event{b.comparison, b.change.Event} }

func find(in *rule.Inquiry) {
	in.EachFunction(func(f *query.Flow) {
		for _, comparison := range f.Certain(timeline.Compare) {
			if b, ok := judge(in, f, comparison); ok {
				in.Report(b.report(in))
			} else if l, ok := findLateCopy(in, f, comparison); ok {
				in.Report(l.report(in))
			}
		}
	})
}

// judge returns the first change without an excuse that shows on both sides of a comparison.
func judge(in *rule.Inquiry, f *query.Flow, comparison *timeline.Event) (bug, bool) {
	b := bug{flow: f, comparison: comparison}
	for _, change := range f.Touching(&comparison.Subject, timeline.Write) {
		field, inBoth := comparison.Base.FieldOf(change.At)
		if !inBoth || !change.IsSure() || change.Blurred || !slices.Equal(field, change.Field) || !f.Before(change.Event, comparison) {
			continue
		}
		if b.change, b.siblings = change, append(b.siblings, change); !excuses.Cover(in, b) {
			return b, true
		}
	}
	return bug{}, false
}

func (b bug) report(in *rule.Inquiry) rule.Report {
	pass, change := in.Pass, b.change
	if isField := b.comparison.Subject.Content == nil; isField {
		change.Field = query.FieldAt(b.comparison.Subject.Object())
	} else if len(change.Field) == 0 || change.Field[0] == access.Elem {
		change.Field = holderOf(change.At)
	}
	proposal := b.fix(in)
	return rule.Report{
		Check:   alwaysEqual,
		At:      syntax.Statement(pass, b.comparison.Chain).Position,
		Message: fmt.Sprintf("both sides of this comparison share %s, so it misses the change made there", change.Field.Collection()),
		Trace: slices.Concat(b.flow.StaleCopySteps(change, b.comparison.Subject, b.comparison.Base), change.Steps(),
			b.comparison.Chain.Steps("both sides hold the new value")),
		Writes:  []query.Change{change},
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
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
