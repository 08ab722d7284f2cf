// Package specmutation reports a spec that is changed in memory and then stored
// by a save meant for something else.
package specmutation

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const specSaved = "spec-saved"

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{
	Name: "specmutation", Manual: manual, Checks: []string{specSaved},
	Excuses: append(excuses.Names(), testExcuses.Names()...), Find: find, Claims: claims,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is one statement that changes the spec, with every save that stores the change.
type bug struct {
	flow      *query.Flow
	statement *trace.Chain
	strays    []stray
}

func find(in *rule.Inquiry) {
	in.EachFunction(func(f *query.Flow) {
		var bugs []*bug
		for _, s := range strays(in, f) {
			if testExcuses.Cover(in, s) {
				continue
			}
			statement := syntax.Parting(in.Pass, s.Chain, s.save.Chain)
			i := slices.IndexFunc(bugs, func(b *bug) bool { return b.statement.Position == statement.Position })
			if i < 0 {
				i, bugs = len(bugs), append(bugs, &bug{flow: f, statement: statement})
			}
			bugs[i].strays = append(bugs[i].strays, s)
		}
		for _, b := range bugs {
			in.Report(b.report(in))
		}
	})
}

// claims returns all the stray changes of a function, whichever request is asked about.
func claims(f *query.Flow, _ *timeline.Event) []query.Change {
	var changes []query.Change
	for _, s := range strays(nil, f) {
		changes = append(changes, s.Change)
	}
	return changes
}

func (b *bug) report(in *rule.Inquiry) rule.Report {
	first := b.strays[0]
	object := syntax.Object(in.Pass, b.statement, first.save.Chain, first.save.Subject.Object())
	report := rule.Report{
		Check: specSaved,
		At:    b.statement.Position,
		Message: fmt.Sprintf("%s changes %s of %s in memory, and %s then stores it over what the user wrote",
			syntax.Actor(b.statement), first.Field, object, first.describeSave()),
		Trace: b.trace(),
	}
	for _, s := range b.strays {
		report.Writes = append(report.Writes, s.Change)
	}
	b.fix(in, &report)
	return report
}

func (b *bug) trace() []trace.Step {
	steps := b.strays[0].Steps()
	saves := map[trace.Position]bool{}
	for _, s := range b.strays {
		if save := s.save.Chain.Last().Position; !saves[save] {
			saves[save] = true
			steps = append(steps, s.save.Chain.Steps(s.saveNote())...)
		}
	}
	return steps
}

func (s stray) describeSave() string {
	save := "an Update"
	if s.save.Verb == model.Patch {
		save = "a Patch"
	}
	switch {
	case isPatchHelper(s.save):
		return "the patch helper"
	case s.metadata != nil:
		return save + " meant for " + s.metadata.Field.Section().String()
	case s.reason != nil:
		return save + " meant for " + s.reason.Field.String()
	}
	return save
}

func (s stray) saveNote() string {
	if isPatchHelper(s.save) {
		return "Patch stores all that has changed since the helper was made, spec included"
	}
	if !savesSpec(s.save) {
		return "Patch stores all that has changed since its base was taken, spec included"
	}
	return query.Verb(s.save) + " stores the whole object, spec included"
}
