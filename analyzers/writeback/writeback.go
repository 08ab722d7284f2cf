// Package writeback reports changes that the API server's reply erases.
package writeback

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	erased         = "erased"
	createOrUpdate = "create-or-update"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "writeback", Manual: manual, Checks: []string{erased, createOrUpdate}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(pass *analysis.Pass, pkg *engine.Package) []rule.Report {
	// One erasure may repeat that of another function, so all are found first.
	var all []erasure
	upserts := rule.PerFunction(pass, pkg, func(f *query.Flow) (reports []rule.Report) {
		all = append(all, erasures(f)...)
		for _, b := range prefilledUpserts(f) {
			reports = append(reports, b.report(pass))
		}
		return reports
	})
	overwrites := rule.PerFunction(pass, pkg, func(f *query.Flow) (reports []rule.Report) {
		for _, e := range all {
			if e.flow == f && !slices.ContainsFunc(all, e.repeats) {
				reports = append(reports, e.report(pass))
			}
		}
		return reports
	})
	return append(overwrites, upserts...)
}
