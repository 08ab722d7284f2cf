package driver

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/finding"
	"github.com/aliaslint/aliaslint/internal/trace"
)

// collect merges the outcomes of the named units.
func collect(all units) Result {
	result := Result{Digests: map[string]digest{}}
	for _, u := range all {
		if u.Named {
			result.add(u)
		}
	}
	slices.SortStableFunc(result.Findings, compareFindings)
	result.Findings = slices.CompactFunc(result.Findings, func(a, b finding.Finding) bool { return compareFindings(a, b) == 0 })
	slices.SortStableFunc(result.Failures, func(a, b finding.Failure) int { return cmp.Compare(a.Package, b.Package) })
	return result
}

func (r *Result) add(u *unit) {
	if !u.IsExternalTest() {
		r.Packages++
	}
	r.CacheReads += u.outcome.CacheReads
	r.ClientCalls += u.outcome.ClientCalls
	if failure := cmp.Or(u.outcome.Failure, u.outcome.LostFacts); failure != "" {
		r.fail(u, failure)
	}
	for _, f := range u.outcome.Findings {
		if f.Check == finding.Incomplete {
			r.fail(u, fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message))
			continue
		}
		// The cache does not tell an empty slice from nil, but JSON does.
		f.Trace = append([]trace.Step{}, f.Trace...)
		f.Fix.Edits = append([]finding.Edit{}, f.Fix.Edits...)
		r.Findings = append(r.Findings, f)
		r.Digests[f.File] = u.digests[f.File]
	}
}

func (r *Result) fail(u *unit, message string) {
	if failure := (finding.Failure{Package: u.Path, Message: message}); !slices.Contains(r.Failures, failure) {
		r.Failures = append(r.Failures, failure)
	}
}

func compareFindings(a, b finding.Finding) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message))
}
