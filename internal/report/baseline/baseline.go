// Package baseline records the findings that a team has accepted for now, or
// that an earlier revision had, so that only new ones are reported.
package baseline

import (
	"cmp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Baseline is a list of accepted findings. In memory its paths are absolute.
type Baseline struct {
	entries []entry // sorted, and no two alike
}

// An entry accepts Count findings, as long as they write no more than Writes.
type entry struct {
	identity
	Writes []string `json:"writes,omitzero"` // sorted; nil, as in version 1, stands for any
	Count  int      `json:"count"`
}

func (e entry) accepts(field string) bool { return e.Writes == nil || slices.Contains(e.Writes, field) }

func compareEntries(a, b entry) int {
	if c := a.compare(b.identity); c != 0 || a.Writes == nil && b.Writes == nil {
		return c
	}
	switch {
	case a.Writes == nil: // last, so that it is left for a finding that needs it
		return 1
	case b.Writes == nil:
		return -1
	}
	return cmp.Or(cmp.Compare(len(a.Writes), len(b.Writes)), slices.Compare(a.Writes, b.Writes))
}

func newBaseline(entries []entry) Baseline {
	var b Baseline
	for _, e := range slices.SortedFunc(slices.Values(entries), compareEntries) {
		if last := len(b.entries) - 1; last >= 0 && compareEntries(b.entries[last], e) == 0 {
			b.entries[last].Count += e.Count
		} else {
			b.entries = append(b.entries, e)
		}
	}
	return b
}

// Of accepts the findings.
func Of(findings []finding.Finding) Baseline { return newBaseline(entriesOf(findings)) }

// Len is the number of findings that the baseline accepts.
func (b Baseline) Len() int {
	n := 0
	for _, e := range b.entries {
		n += e.Count
	}
	return n
}

// A Verdict is what a baseline makes of one finding.
type Verdict struct {
	Accepted bool
	// NewWrites is set if the finding would be accepted without them.
	NewWrites []finding.Write
}

// Judge gives a verdict for each finding. Where more are alike than were
// accepted, the last ones count as new.
func (b Baseline) Judge(findings []finding.Finding) []Verdict {
	return b.match(findings).verdicts()
}

// A Scope says whether a run would have found what a check finds in a file.
// Entries outside it are kept as they are.
type Scope func(file, rule, check string) bool

// Rewrite accepts the findings, and no others within the scope.
func (b Baseline) Rewrite(findings []finding.Finding, scope Scope) Baseline {
	m := b.match(findings)
	return newBaseline(append(m.leftOutside(scope), m.found...))
}

// Prune drops the entries and the writes that the findings no longer have. It
// accepts nothing that b does not.
func (b Baseline) Prune(findings []finding.Finding, scope Scope) Baseline {
	m := b.match(findings)
	kept := m.leftOutside(scope)
	for i, found := range m.found {
		if accepted := m.partners[i]; accepted != nil {
			found.Writes = slices.DeleteFunc(found.Writes, func(field string) bool { return !accepted.accepts(field) })
			kept = append(kept, found)
		}
	}
	return newBaseline(kept)
}
