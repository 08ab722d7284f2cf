// Package output writes findings in the formats of the -format flag.
package output

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A Report is the outcome of a run. Its paths are absolute.
type Report struct {
	Findings []finding.Finding
	Failures []finding.Failure
	Gaps     []finding.Gap
	ListGaps bool
	Rules    []rule.Rule // those that ran
	Version  string      // of aliaslint
	Dir      string      // paths are written relative to it
	Root     string      // fingerprints name files from it
}

func (r Report) path(file string) string { return source.Relative(r.Dir, file) }

// Position is a place as people and editors read it: file:line:column.
func (r Report) Position(at trace.Position) string {
	return fmt.Sprintf("%s:%d:%d", OneLine(r.path(at.File)), at.Line, at.Column)
}

// OneLine escapes the characters of s that could start a line, command a
// terminal or reorder the text around them.
func OneLine(s string) string {
	var out strings.Builder
	for _, r := range s {
		if r == '\t' || unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

// Count is a number with its noun.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// byCause groups the findings that one repair ends, in the order of the first of each.
func byCause(findings []finding.Finding) [][]finding.Finding {
	var groups [][]finding.Finding
	index := map[string]int{}
	for _, f := range findings {
		if i, ok := index[f.Cause]; ok {
			groups[i] = append(groups[i], f)
		} else {
			index[f.Cause], groups = len(groups), append(groups, []finding.Finding{f})
		}
	}
	return groups
}

// story is all that a finding says, for a format that has room for one text.
func (r Report) story(f finding.Finding) string {
	return strings.Join(slices.Concat([]string{OneLine(f.Message)}, r.steps(f), []string{"fix: " + OneLine(f.Fix.Labelled())}), "\n")
}

func (r Report) steps(f finding.Finding) []string {
	lines := make([]string, len(f.Trace))
	for i, step := range f.Trace {
		lines[i] = r.Position(step.Position) + ": " + OneLine(step.Note)
	}
	return lines
}

func indentedJSON(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder
}
