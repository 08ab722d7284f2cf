package driver

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// collect merges the outcomes of the named units.
func collect(all units, members []*member, coverage load.Coverage, pathOf func(string) string) Result {
	result := Result{Digests: map[string]digest{}, Coverage: coverage}
	for _, m := range members {
		switch {
		case m.named && m.second != nil:
			m.first.outcome = m.first.outcome.withSecondPass(m.second.outcome)
		case !m.named && m.first.outcome.Failure != "":
			result.Unfollowed = append(result.Unfollowed, finding.Failure{Package: m.plain.Path, Message: m.first.outcome.Failure})
		}
	}
	named := map[string]bool{}
	for _, u := range all {
		if u.Named {
			named[u.Path] = true
			result.add(u)
		}
	}
	result.locate(pathOf)
	result.Unfollowed = slices.DeleteFunc(result.Unfollowed, func(f finding.Failure) bool { return named[f.Package] })
	result.sort()
	return result
}

// Merge adds the result of a run on other packages.
func (r *Result) Merge(other Result) {
	r.Findings, r.Gaps, r.Remarks = append(r.Findings, other.Findings...), append(r.Gaps, other.Gaps...), append(r.Remarks, other.Remarks...)
	r.Failures, r.Unfollowed = append(r.Failures, other.Failures...), append(r.Unfollowed, other.Unfollowed...)
	r.Coverage.Merge(other.Coverage)
	r.Packages += other.Packages
	r.CacheReads += other.CacheReads
	r.ClientCalls += other.ClientCalls
	if r.Digests == nil {
		r.Digests = map[string]digest{}
	}
	maps.Copy(r.Digests, other.Digests)
	r.sort()
}

func (r *Result) sort() {
	r.Unfollowed = distinct(r.Unfollowed)
	slices.SortStableFunc(r.Findings, compareFindings)
	r.Findings = slices.CompactFunc(r.Findings, func(a, b finding.Finding) bool { return compareFindings(a, b) == 0 })
	slices.SortStableFunc(r.Gaps, compareGaps)
	r.Gaps = slices.CompactFunc(r.Gaps, func(a, b finding.Gap) bool { return compareGaps(a, b) == 0 })
	slices.SortStableFunc(r.Failures, func(a, b finding.Failure) int { return cmp.Compare(a.Package, b.Package) })
}

func (r *Result) add(u *unit) {
	if !u.IsExternalTest() {
		r.Packages++
	}
	r.Gaps, r.Remarks = append(r.Gaps, u.outcome.Gaps...), append(r.Remarks, u.outcome.Remarks...)
	r.CacheReads += u.outcome.CacheReads
	r.ClientCalls += u.outcome.ClientCalls
	if failure := cmp.Or(u.outcome.Failure, u.outcome.LostFacts); failure != "" {
		r.fail(finding.Failure{Package: u.Path, Message: failure})
	}
	r.Unfollowed = append(r.Unfollowed, u.outcome.Skipped...)
	for _, f := range u.outcome.Findings {
		if f.Check == finding.Incomplete {
			r.fail(finding.Failure{Package: u.Path, File: f.File, Message: fmt.Sprintf("%s:%d:%d: %s", f.File, f.Line, f.Column, f.Message)})
			continue
		}
		r.Findings = append(r.Findings, f)
		r.Digests[f.File] = u.digests[f.File]
	}
}

func (r *Result) fail(failure finding.Failure) {
	if !slices.Contains(r.Failures, failure) {
		r.Failures = append(r.Failures, failure)
	}
}

func distinct(failures []finding.Failure) []finding.Failure {
	slices.SortFunc(failures, func(a, b finding.Failure) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(failures)
}

func compareFindings(a, b finding.Finding) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Message, b.Message))
}

func compareGaps(a, b finding.Gap) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Reason, b.Reason))
}
