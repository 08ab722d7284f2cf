// Package specmutation reports a spec that is changed in memory and then stored
// by a save meant for something else.
package specmutation

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const specSaved = "spec-saved"

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "specmutation", Manual: manual, Checks: []string{specSaved}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is one statement that changes the spec, with every save that stores the change.
type bug struct {
	flow      *query.Flow
	statement *trace.Chain
	strays    []query.StraySpec
}

func find(pass *analysis.Pass, pkg *engine.Package) []rule.Report {
	return rule.PerFunction(pass, pkg, func(f *query.Flow) (reports []rule.Report) {
		var bugs []*bug
		for _, stray := range f.StraySpecs() {
			statement := syntax.Parting(pass, stray.Chain, stray.Save.Chain)
			i := slices.IndexFunc(bugs, func(b *bug) bool { return b.statement.Position == statement.Position })
			if i < 0 {
				i, bugs = len(bugs), append(bugs, &bug{flow: f, statement: statement})
			}
			bugs[i].strays = append(bugs[i].strays, stray)
		}
		for _, b := range bugs {
			if !syntax.InTest(b.strays[0].Chain.Position) {
				reports = append(reports, b.report(pass))
			}
		}
		return reports
	})
}

func (b *bug) report(pass *analysis.Pass) rule.Report {
	first := b.strays[0]
	purpose := ""
	if first.Metadata != nil {
		purpose = " meant for " + first.Metadata.Field.Section().String()
	}
	remedy, edits := b.fix(pass)
	return rule.Report{
		Check: specSaved,
		At:    b.statement.Position,
		Message: fmt.Sprintf("%s changes %s of %s in memory, and an Update%s then stores it over what the user wrote",
			syntax.Actor(b.statement), first.Field, syntax.NameAt(pass, b.statement, first.Save.Subject.Object()), purpose),
		Trace:  b.trace(),
		Remedy: remedy,
		Edits:  edits,
	}
}

func (b *bug) trace() []trace.Step {
	steps := b.strays[0].Steps()
	saves := map[trace.Position]bool{}
	for _, stray := range b.strays {
		if save := stray.Save.Chain.Last().Position; !saves[save] {
			saves[save] = true
			steps = append(steps, stray.Save.Chain.Steps("Update stores the whole object, spec included")...)
		}
	}
	return steps
}
