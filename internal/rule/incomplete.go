package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// PerFunction gathers what query reports about each function. If it panics, that
// function is named and the others are still asked.
func PerFunction(pass *analysis.Pass, pkg *engine.Package, query func(*query.Flow) []Report) []Report {
	var reports []Report
	for f := range pkg.Flows() {
		if skipped := engine.Contain(f.Func, func() { reports = append(reports, query(f)...) }); skipped != nil {
			reports = append(reports, notAnalysed(pass, *skipped))
		}
	}
	return reports
}

func notAnalysed(pass *analysis.Pass, skipped engine.Skipped) Report {
	report := failed(pass, skipped.String())
	if skipped.Pos.IsValid() {
		report.At = trace.PositionOf(pass.Fset, skipped.Pos)
	}
	report.Remedy = "split the function if it is too large; otherwise " + report.Remedy
	return report
}

// failed reports a defect of aliaslint itself, at the package clause.
func failed(pass *analysis.Pass, message string) Report {
	return Report{
		Check:   finding.Incomplete,
		Message: message,
		At:      trace.PositionOf(pass.Fset, pass.Files[0].Package),
		Remedy:  "report this as a bug in aliaslint",
	}
}
