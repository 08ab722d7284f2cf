package driver

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// analyse runs the analyzers on a package. The outcome refers to neither its
// syntax nor its types, so both can be freed.
func (r *run) analyse(u *unit, checked *load.Checked) *outcome {
	out := &outcome{LostFacts: u.lostFactsOfImports(), Skipped: u.skippedInImports()}
	if checked.Err != nil {
		out.Failure = checked.Err.Error()
	}
	if len(checked.Syntax) == 0 {
		return out
	}
	analyzers := r.suite.summarising
	if u.reports {
		analyzers = r.suite.all
	}
	exchange := r.newFactExchange(u, checked.Types)
	link := u.link
	link.ImportFact = exchange.importLinkedFact
	results := map[*analysis.Analyzer]any{engine.Linker: &link}
	for _, a := range analyzers {
		if a == engine.Linker {
			continue
		}
		result, err := runAnalyzer(r.newPass(a, checked, exchange, results))
		if err == nil {
			results[a] = result
			continue
		}
		out.Failure = cmp.Or(out.Failure, err.Error())
		if len(a.FactTypes) > 0 && checked.Err == nil {
			out.LostFacts = fmt.Sprintf("%s has no summaries: %v", u.Path, err)
		}
	}
	// Importers get the same facts whether or not a pattern happens to name the package.
	if u.summariser != nil {
		out.Facts = exchange.exported
	}
	for _, a := range r.suite.reporting {
		switch result := results[a].(type) { // none if the analyzer failed or did not run
		case []finding.Finding:
			out.Findings = append(out.Findings, result...)
		case []finding.Gap:
			out.Gaps = append(out.Gaps, result...)
		case []finding.Remark:
			out.Remarks = append(out.Remarks, result...)
		}
	}
	if analysed, ok := results[engine.Analyzer].(*engine.Package); ok {
		out.CacheReads, out.ClientCalls, out.Contribution = analysed.CacheReads, analysed.ClientCalls, analysed.Contribution
		for _, skipped := range analysed.Skipped {
			out.Skipped = append(out.Skipped, finding.Failure{Package: u.Path, Message: skipped.String()})
		}
	}
	return out
}

func (u *unit) lostFactsOfImports() string {
	for _, imported := range u.imports {
		if imported.summariser != nil && imported.summariser.outcome.LostFacts != "" {
			return imported.summariser.outcome.LostFacts
		}
	}
	return ""
}

func (u *unit) skippedInImports() []finding.Failure {
	var skipped []finding.Failure
	for _, imported := range u.imports {
		if imported.summariser != nil {
			skipped = append(skipped, imported.summariser.outcome.Skipped...)
		}
	}
	return distinct(skipped)
}

func (r *run) newPass(a *analysis.Analyzer, checked *load.Checked, exchange factExchange, results map[*analysis.Analyzer]any) *analysis.Pass {
	return &analysis.Pass{
		Analyzer:          a,
		Fset:              r.fset,
		Files:             checked.Syntax,
		Pkg:               checked.Types,
		TypesInfo:         checked.Info,
		TypesSizes:        r.toolchain.Sizes(),
		Module:            &exchange.unit.Module,
		ResultOf:          results,
		Report:            func(analysis.Diagnostic) {}, // the results say the same and more
		ReadFile:          readerOf(checked.Sources),
		ImportPackageFact: exchange.importPackageFact,
		ExportPackageFact: exchange.exportPackageFact,
		ImportObjectFact:  exchange.importObjectFact,
		ExportObjectFact:  exchange.exportObjectFact,
		AllPackageFacts:   func() []analysis.PackageFact { return exchange.allFacts(a) },
	}
}

func runAnalyzer(pass *analysis.Pass) (result any, err error) {
	name := pass.Analyzer.Name
	for _, required := range pass.Analyzer.Requires {
		if _, ok := pass.ResultOf[required]; !ok {
			return nil, fmt.Errorf("%s needs the result of %s", name, required.Name)
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v", name, cause)
		}
	}()
	if result, err = pass.Analyzer.Run(pass); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result, nil
}

// readerOf serves files as they were parsed, whatever has become of them on disk.
func readerOf(sources []load.Source) func(string) ([]byte, error) {
	return func(name string) ([]byte, error) {
		i := slices.IndexFunc(sources, func(s load.Source) bool { return s.Name == name })
		if i < 0 {
			return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
		}
		return slices.Clone(sources[i].Content), nil
	}
}
