package rule

import (
	"cmp"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// writes names each field once. Baselines store the names, so their spelling is
// part of that format. A call that only may write is left out: handing the
// object to a logger makes no new bug.
func (s sources) writes(changes []query.Change) []finding.Write {
	var writes []finding.Write
	for _, change := range changes {
		if !change.Manner.Visible() {
			continue
		}
		field := change.Field.String()
		if len(change.Field) == 0 {
			field = "*"
		}
		if key := change.Key.Text; key != "" && !slices.Contains(change.Field, access.Step(key)) {
			field += "[" + key + "]"
		}
		field = strings.ToValidUTF8(field, "?") // or JSON would not give it back
		writes = append(writes, finding.Write{Field: field, At: s.authored(change.Chain.Last().Position)})
	}
	slices.SortFunc(writes, func(a, b finding.Write) int { return cmp.Or(cmp.Compare(a.Field, b.Field), a.At.Compare(b.At)) })
	return slices.CompactFunc(writes, func(a, b finding.Write) bool { return a.Field == b.Field })
}

// mergeRepeats makes one of the sorted reports of a check at one place: the
// first, with the writes of all.
func mergeRepeats(reports []Report) []Report {
	var merged []Report
	for _, report := range reports {
		if last := len(merged) - 1; last >= 0 && merged[last].At == report.At && merged[last].Check == report.Check {
			merged[last].Writes = slices.Concat(merged[last].Writes, report.Writes)
		} else {
			merged = append(merged, report)
		}
	}
	return merged
}
