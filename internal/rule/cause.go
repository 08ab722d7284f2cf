package rule

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// nameCauses gives one cause to the findings that one repair ends. Each finding
// is of the report with its index.
func nameCauses(findings []finding.Finding, reports []Report) {
	for i, f := range findings {
		first := i
		for earlier := range i {
			if haveOneRemedy(findings[earlier], f) && reports[earlier].Check == reports[i].Check {
				first = earlier
				break
			}
		}
		if first < i {
			findings[i].Cause = findings[first].Cause
			continue
		}
		sum := sha256.Sum256(fmt.Append(nil, f.Check, f.Position))
		findings[i].Cause = fmt.Sprintf("%s-%x", f.Rule, sum[:6])
	}
}

// haveOneRemedy reports whether the edits are the same or, if there are none,
// the words are and the traces start alike.
func haveOneRemedy(a, b finding.Finding) bool {
	if edits := a.Fix.AnyEdits(); len(edits) > 0 {
		return slices.Equal(edits, b.Fix.AnyEdits())
	}
	return a.Fix.Message == b.Fix.Message && len(a.Trace) > 0 && len(b.Trace) > 0 && a.Trace[0] == b.Trace[0]
}
