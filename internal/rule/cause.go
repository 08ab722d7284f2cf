package rule

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// nameCauses gives one cause to the findings that one repair ends.
func nameCauses(findings []finding.Finding) {
	for i, f := range findings {
		if first := slices.IndexFunc(findings[:i], func(earlier finding.Finding) bool { return haveOneRemedy(earlier, f) }); first >= 0 {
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
	if edits := a.Fix.AnyEdits(); len(edits) > 0 || len(b.Fix.AnyEdits()) > 0 {
		return slices.Equal(edits, b.Fix.AnyEdits())
	}
	return a.Fix.Message == b.Fix.Message && len(a.Trace) > 0 && len(b.Trace) > 0 && a.Trace[0] == b.Trace[0]
}
