// Package analyzers lists the rules of aliaslint.
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/analyzers/aliascompare"
	"github.com/aliaslint/aliaslint/analyzers/informercopy"
	"github.com/aliaslint/aliaslint/analyzers/lostwrite"
	"github.com/aliaslint/aliaslint/analyzers/mergefrom"
	"github.com/aliaslint/aliaslint/analyzers/sharedmap"
	"github.com/aliaslint/aliaslint/analyzers/specmutation"
	"github.com/aliaslint/aliaslint/analyzers/stalesave"
	"github.com/aliaslint/aliaslint/analyzers/writeback"
	"github.com/aliaslint/aliaslint/analyzers/wrongsave"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// Rules returns every rule, with its checks and its manual.
func Rules() rule.Set {
	return rule.Set{
		mergefrom.Rule,
		informercopy.Rule,
		specmutation.Rule,
		writeback.Rule,
		aliascompare.Rule,
		lostwrite.Rule,
		sharedmap.Rule,
		stalesave.Rule,
		wrongsave.Rule,
	}
}

// All returns what a go/analysis driver needs to run aliaslint: an analyzer for
// each rule, and one that reports malformed directives and skipped functions. A check
// that is off by default has a flag of its name on its analyzer.
func All() []*analysis.Analyzer { return Rules().Analyzers() }

// ForEditors is All for a driver in which a person picks each fix. All suggests
// safe edits only; these also suggest unsafe ones, with the assumption in the title.
func ForEditors() []*analysis.Analyzer {
	var analyzers []*analysis.Analyzer
	for _, r := range Rules().All().Rules {
		analyzers = append(analyzers, r.EditorAnalyzer())
	}
	return analyzers
}
