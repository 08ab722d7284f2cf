package driver

import (
	"cmp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// wiredElsewhere is the assumption of an edit that only the second pass takes for safe.
const wiredElsewhere = "no code that is wired in elsewhere relies on the change"

// withSecondPass returns the outcome of a package after linking. Its tests keep the first pass.
func (first *outcome) withSecondPass(second *outcome) *outcome {
	merged := *first
	if second.Contribution == nil {
		merged.Failure = cmp.Or(first.Failure, second.Failure)
		return &merged
	}
	merged.Failure, merged.Skipped = cmp.Or(first.Failure, second.Failure), slices.Concat(first.Skipped, second.Skipped)
	merged.Gaps, merged.CacheReads = second.Gaps, max(first.CacheReads, second.CacheReads)
	merged.Remarks = append(slices.DeleteFunc(slices.Clone(first.Remarks), func(r finding.Remark) bool { return !r.Line.InTest() }), second.Remarks...)
	merged.Findings = slices.DeleteFunc(slices.Clone(first.Findings), func(f finding.Finding) bool { return !f.InTest() })
	for _, f := range second.Findings {
		i := slices.IndexFunc(first.Findings, func(old finding.Finding) bool {
			return old.Position == f.Position && old.Rule == f.Rule && old.Check == f.Check
		})
		if f.Check == finding.UnusedIgnore && i < 0 {
			continue // the first pass needs the comment, and so do the other drivers
		}
		if len(f.Fix.Edits) > 0 && (i < 0 || !slices.Equal(first.Findings[i].Fix.Edits, f.Fix.Edits)) {
			f.Fix.Edits, f.Fix.UnsafeEdits, f.Fix.Assumes = nil, f.Fix.Edits, wiredElsewhere
		}
		merged.Findings = append(merged.Findings, f)
	}
	return &merged
}
