package rule

import (
	"fmt"
	"go/ast"
	"go/token"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// incompleteNames are what a directive may call the report of a skipped function.
var incompleteNames = []string{finding.Incomplete, housekeepingName, housekeepingName + "/" + finding.Incomplete}

// applyIgnores drops the reports that //aliaslint:ignore directives silence,
// and adds one for each directive that names the rule to no effect.
func applyIgnores(pass *analysis.Pass, rule string, reports []Report) []Report {
	names, what := []string{rule}, rule
	if rule == housekeepingName {
		names, what = incompleteNames, finding.Incomplete
	}
	var unused []Report
	for _, file := range pass.Files {
		for comment := range comments(file) {
			if d, err := directive.Parse(comment.Text); err != nil || !slices.ContainsFunc(d.Ignores, func(name string) bool { return slices.Contains(names, name) }) {
				continue
			}
			at := trace.PositionOf(pass.Fset, comment.Pos())
			before := len(reports)
			// A directive that is about its own line leaves the next one alone.
			if reports = dropLine(reports, at.File, at.Line); len(reports) == before {
				reports = dropLine(reports, at.File, at.Line+1)
			}
			if len(reports) == before && !awaitsLinking(pass, comment.Pos()) {
				unused = append(unused, Report{
					Check:   finding.UnusedIgnore,
					Message: fmt.Sprintf("this directive silences no %s finding", what),
					At:      at,
					Remedy:  "remove it, or put it on the finding's line or the line above",
				})
			}
		}
	}
	return append(reports, unused...)
}

func dropLine(reports []Report, file string, line int) []Report {
	return slices.DeleteFunc(reports, func(r Report) bool { return r.At.File == file && r.At.Line == line && r.Check != malformedDirective })
}

func comments(file *ast.File) iter.Seq[*ast.Comment] {
	return func(yield func(*ast.Comment) bool) {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if !yield(comment) {
					return
				}
			}
		}
	}
}

// awaitsLinking reports whether a directive may be there for a finding that only the command makes.
func awaitsLinking(pass *analysis.Pass, pos token.Pos) bool {
	analysed, ok := pass.ResultOf[query.Analyzer].(*query.Package)
	return ok && analysed.AwaitsLinking(pos)
}
