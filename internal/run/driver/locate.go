package driver

import (
	"flag"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// Analyzers and the cache know a file by a name that is the same in every
// checkout: see load.Package.NameOf. Paths are translated on the way in and out.

// A fileFlag is an analyzer's setting that holds the paths of source files.
type fileFlag interface {
	RenameFiles(rename func(path string) string)
}

func nameFilesInFlags(analyzers []*analysis.Analyzer, graph *load.Graph) {
	for _, a := range analyzers {
		a.Flags.VisitAll(func(f *flag.Flag) {
			if files, ok := f.Value.(fileFlag); ok {
				files.RenameFiles(graph.NameOf)
			}
		})
	}
}

// locate turns the names of files into paths.
func (r *Result) locate(pathOf func(string) string) {
	for i, f := range r.Findings {
		r.Findings[i] = f.WithFiles(pathOf)
	}
	for i, gap := range r.Gaps {
		r.Gaps[i].File = pathOf(gap.File)
	}
	for i, remark := range r.Remarks {
		r.Remarks[i].File, r.Remarks[i].Line.File = pathOf(remark.File), pathOf(remark.Line.File)
	}
	for _, failures := range [][]finding.Failure{r.Failures, r.Unfollowed} {
		for i, failure := range failures {
			failures[i].File, failures[i].Message = pathOf(failure.File), pathOf(failure.Message)
		}
	}
	digests := make(map[string]digest, len(r.Digests))
	for name, sum := range r.Digests {
		digests[pathOf(name)] = sum
	}
	r.Digests = digests
}
