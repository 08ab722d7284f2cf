package driver

import (
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A suite says which analyzers run on which packages.
type suite struct {
	reporting   []*analysis.Analyzer // those whose results are findings
	all         []*analysis.Analyzer // for named packages
	summarising []*analysis.Analyzer // for their dependencies
}

func newSuite(reporting []*analysis.Analyzer) suite {
	all := withRequirements(nil, reporting)
	withFacts := slices.DeleteFunc(slices.Clone(all), func(a *analysis.Analyzer) bool { return len(a.FactTypes) == 0 })
	return suite{reporting: reporting, all: all, summarising: withRequirements(nil, withFacts)}
}

// withRequirements adds analyzers to order, each once and after those it requires.
func withRequirements(order, analyzers []*analysis.Analyzer) []*analysis.Analyzer {
	for _, a := range analyzers {
		if !slices.Contains(order, a) {
			order = append(withRequirements(order, a.Requires), a)
		}
	}
	return order
}
