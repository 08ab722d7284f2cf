package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

func notAnalysed(pass *analysis.Pass, skipped engine.Skipped) Report {
	report := failed(pass, skipped.String())
	if skipped.Pos.IsValid() {
		report.At = trace.PositionOf(pass.Fset, skipped.Pos)
	}
	report.Remedy = "split the function if it is too large, or accept it with //aliaslint:ignore incomplete and a reason; otherwise " + report.Remedy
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
