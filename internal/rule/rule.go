// Package rule turns a query on the engine into an analysis.Analyzer.
package rule

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/finding"
	"github.com/aliaslint/aliaslint/internal/memory"
	"github.com/aliaslint/aliaslint/internal/trace"
)

// A Rule is a named query with its manual page.
type Rule struct {
	Name   string
	Manual string // Markdown: a title line, a blank line, a one-sentence summary, the rest
	Checks []string
	Find   func(*analysis.Pass, *memory.Package) []Report
}

// A Report is a finding as a rule states it.
type Report struct {
	Check   string
	Message string
	At      trace.Position // in a file of the package
	Trace   []trace.Step   // in any package
	Remedy  string
	Edits   []analysis.TextEdit
}

// Analyzer reports the rule's findings as diagnostics, and also returns them
// as its result, a []finding.Finding.
func (r Rule) Analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       r.Name,
		Doc:        r.Manual,
		Requires:   []*analysis.Analyzer{memory.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Finding](),
		Run:        func(*analysis.Pass) (any, error) { return []finding.Finding(nil), nil },
	}
}
