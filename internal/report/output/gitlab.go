package output

import (
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/aliaslint/aliaslint/internal/report/baseline"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// GitLab writes a Code Quality report. GitLab shows one issue for each
// fingerprint, and compares them between branches to tell what is new.
func GitLab(w io.Writer, r Report) error {
	issues := make([]gitlabIssue, len(r.Findings))
	for i, fingerprint := range baseline.Fingerprints(r.Root, r.Findings) {
		f, sum := r.Findings[i], sha256.Sum256([]byte(fingerprint))
		issues[i] = gitlabIssue{
			Description: OneLine(f.Message + "; fix: " + f.Fix.Labelled()),
			CheckName:   f.Rule + "/" + f.Check,
			Fingerprint: fmt.Sprintf("%x", sum[:16]),
			Severity:    "major",
		}
		issues[i].Location.Path, issues[i].Location.Lines.Begin = r.path(f.File), f.Line
	}
	return indentedJSON(w).Encode(issues)
}
