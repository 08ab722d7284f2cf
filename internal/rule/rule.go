// Package rule turns a query on the engine into an analysis.Analyzer.
package rule

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Rule is a named query with its manual page.
type Rule struct {
	Name   string
	Manual string // Markdown: a title line, a blank line, a one-sentence summary, the rest
	Checks []string
	// OnlyWhenNamed lists the checks that are off by default, since too many of their findings are no bugs.
	OnlyWhenNamed []string
	// Excuses names all that the rule has. The manual's table has a row for each.
	Excuses []string
	Find    func(*Inquiry)
	// Claims, which may be nil, returns the changes that the rule accounts for at a
	// request. Another rule leaves them out, so that one write gets one finding.
	Claims func(f *query.Flow, request *timeline.Event) []query.Change
}

// A Report is a finding as a rule states it.
type Report struct {
	Check   string
	Message string
	At      trace.Position // in a file of the package
	Trace   []trace.Step   // in any package
	Writes  []query.Change // all that it is about: a baseline accepts these and no others
	Remedy  string
	Edits   []analysis.TextEdit
	// Assumes is what must hold for the edits to be right, as a clause that can follow
	// the word "assumes". It is empty if they are safe.
	Assumes string
	// StoresLessOf names the kind whose other readers the edits would show less, if any.
	StoresLessOf string
}

// Summary is the first paragraph of the manual, on one line.
func (r Rule) Summary() string { return paragraphAfter(r.Manual, "\n\n") }

func paragraphAfter(manual, heading string) string {
	// Git for Windows checks the embedded pages out with CRLF.
	_, body, _ := strings.Cut(strings.ReplaceAll(manual, "\r\n", "\n"), heading)
	paragraph, _, _ := strings.Cut(body, "\n\n")
	return strings.Join(strings.Fields(paragraph), " ")
}

// Looks says what a candidate of the rule is: the first paragraph under the
// manual's heading Excuses, on one line.
func (r Rule) Looks() string { return paragraphAfter(r.Manual, "## Excuses\n\n") }

// ExcuseText returns what the manual says about an excuse, or "".
func (r Rule) ExcuseText(name string) string {
	for line := range strings.Lines(r.Manual) {
		if text, ok := strings.CutPrefix(line, "| `"+name+"` |"); ok {
			return strings.Trim(text, " |\r\n")
		}
	}
	return ""
}

// Analyzer reports the rule's findings as diagnostics, and also returns them
// as its result, a []finding.Finding. Only safe edits become suggested fixes.
func (r Rule) Analyzer() *analysis.Analyzer { return r.analyzer(safeOnly) }

// EditorAnalyzer is Analyzer for a driver in which a person picks each fix. It
// suggests unsafe edits too, with the assumption in the title.
func (r Rule) EditorAnalyzer() *analysis.Analyzer { return r.analyzer(bothKinds) }

func (r Rule) analyzer(offer offer) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:       r.Name,
		Doc:        r.Summary() + "\n\n" + r.Manual,
		Requires:   []*analysis.Analyzer{query.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Finding](),
	}
	named := r.declareSwitches(&a.Flags)
	a.Run = func(pass *analysis.Pass) (any, error) { return r.run(pass, offer, named), nil }
	return a
}

func (r Rule) run(pass *analysis.Pass, offer offer, named switches) []finding.Finding {
	reports := slices.DeleteFunc(r.reports(pass), named.isOff)
	slices.SortStableFunc(reports, func(a, b Report) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Check, b.Check))
	})
	reports = mergeRepeats(reports)

	src := newSources(pass)
	var findings []finding.Finding
	for _, report := range reports {
		site, ok := src.locate(report.At)
		if !ok {
			report = failed(pass, fmt.Sprintf("%s reported %s:%d, which is outside the package", r.Name, report.At.File, report.At.Line))
			site, _ = src.locate(report.At)
		}
		if !site.editable(report.Edits) {
			report.Edits = nil
		}
		pass.Report(src.diagnostic(site, report, offer))
		f := src.finding(r.Name, site, report)
		if len(f.Fix.Edits) > 0 {
			f.Exposure.Names, f.Exposure.Meddling = pass.ResultOf[query.Analyzer].(*query.Package).Exposure(site.pos)
			f.Exposure.Kind = report.StoresLessOf
		}
		findings = append(findings, f)
	}
	nameCauses(findings)
	return findings
}

// reports contains a panic, which would fail a whole golangci-lint run and
// make gopls drop the package's findings without a word.
func (r Rule) reports(pass *analysis.Pass) (reports []Report) {
	if len(pass.Files) == 0 {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			reports = []Report{failed(pass, fmt.Sprintf("%s panicked: %v", r.Name, cause))}
		}
	}()
	return applyIgnores(pass, r.Name, inquire(pass, nil, r.Find))
}
