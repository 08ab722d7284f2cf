package plugin

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// flatten moves the two ends of the trace, and the remedy that follows it, into
// the message. Golangci-lint makes a separate issue of each piece of related
// information, which neither //nolint nor --fix removes.
func flatten(fset *token.FileSet, d analysis.Diagnostic) analysis.Diagnostic {
	steps, remedy := d.Related[:len(d.Related)-1], d.Related[len(d.Related)-1]
	if len(steps) > 2 {
		steps = []analysis.RelatedInformation{steps[0], steps[len(steps)-1]}
	}
	var notes []string
	for _, step := range steps {
		at := fset.Position(step.Pos)
		notes = append(notes, fmt.Sprintf("%s:%d: %s", filepath.Base(at.Filename), at.Line, step.Message))
	}
	d.Message += " [" + strings.Join(append(notes, remedy.Message), "; ") + "]"
	d.Related = nil
	return d
}
