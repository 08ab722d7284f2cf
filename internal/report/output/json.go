package output

import (
	"io"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// JSON writes the report as one object, in which no list is ever null.
func JSON(w io.Writer, r Report) error {
	findings := make([]finding.Finding, len(r.Findings))
	for i, f := range r.Findings {
		findings[i] = f.WithFiles(r.path)
	}
	var gaps []finding.Gap // left out if nil
	if r.ListGaps {
		gaps = append([]finding.Gap{}, r.Gaps...)
	}
	for i, gap := range gaps {
		gaps[i].File = r.path(gap.File)
	}
	return indentedJSON(w).Encode(struct {
		Version  int               `json:"version"`
		Findings []finding.Finding `json:"findings"`
		Errors   []finding.Failure `json:"errors"`
		Gaps     []finding.Gap     `json:"gaps,omitzero"`
	}{1, findings, append([]finding.Failure{}, r.Failures...), gaps})
}
