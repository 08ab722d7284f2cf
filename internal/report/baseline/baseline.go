// Package baseline records the findings that a team has accepted for now, so
// that only new ones are reported.
package baseline

import (
	"maps"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Baseline counts the accepted findings of each identity.
type Baseline struct {
	counts map[identity]int
}

// Of accepts the findings. Files are named from root.
func Of(root string, findings []finding.Finding) Baseline {
	counts := map[identity]int{}
	for _, id := range identify(root, findings) {
		counts[id]++
	}
	return Baseline{counts}
}

// Filter returns the findings that are not accepted. Where there are more of
// one identity than were accepted, the last ones count as new.
func (b Baseline) Filter(root string, findings []finding.Finding) []finding.Finding {
	left := maps.Clone(b.counts)
	var unaccepted []finding.Finding
	for i, id := range identify(root, findings) {
		if left[id] > 0 {
			left[id]--
		} else {
			unaccepted = append(unaccepted, findings[i])
		}
	}
	return unaccepted
}
