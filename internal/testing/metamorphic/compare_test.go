package metamorphic

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

// A report is a finding in a variant, traced back to the fixture.
type report struct {
	finding.Finding
	origin origin
	code   string // of the rewritten line
}

// compare describes each missing and each added finding, with the code around it.
func (v *variant) compare(findings []finding.Finding) []string {
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(v.written)) {
		w := v.written[name]
		var reports []report
		for _, f := range findings {
			if f.File == name {
				reports = append(reports, w.traceBack(f))
			}
		}
		missing, added := pair(v.source.wantsIn(w.original), reports)
		for _, want := range missing {
			differences = append(differences, v.describe(w.original, want.Line, "missing "+want.Check))
		}
		for _, r := range added {
			problem := fmt.Sprintf("added %s/%s: %s\non: %s", r.Rule, r.Check, r.Message, r.code)
			differences = append(differences, v.describe(w.original, r.origin.first, problem))
		}
	}
	return differences
}

func (w *writtenFile) traceBack(f finding.Finding) report {
	lines := bytes.SplitAfter(w.code, []byte("\n"))
	offset := len(slices.Concat(lines[:f.Line-1]...)) + f.Column - 1
	return report{f, w.origins[offset], string(bytes.TrimSpace(lines[f.Line-1]))}
}

// pair matches wants and reports one to one, and returns what is left over.
func pair(wants []fixture.Mark, reports []report) (missing []fixture.Mark, added []report) {
	// The call of a moved statement could take the want of any line in it, so it chooses last.
	narrowFirst := func(a, b report) int { return cmp.Compare(a.origin.last-a.origin.first, b.origin.last-b.origin.first) }
	missing = slices.Clone(wants)
	for _, r := range slices.SortedStableFunc(slices.Values(reports), narrowFirst) {
		matches := func(want fixture.Mark) bool { return want.Check == r.Rule+"/"+r.Check && r.origin.holds(want.Line) }
		if i := slices.IndexFunc(missing, matches); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else {
			added = append(added, r)
		}
	}
	return missing, added
}

// describe names the fixture's line, and prints its function as rewritten, with
// the rewritten functions that it reaches.
func (v *variant) describe(f *file, line int, problem string) string {
	place := fmt.Sprintf("%s:%d", v.source.relativeName(f), line)
	i := slices.IndexFunc(f.declarations, func(d *declaration) bool { return f.originOf(d.node).holds(line) })
	if i < 0 {
		return place + ": " + problem
	}
	if fn := f.declarations[i].function(); fn != nil {
		place += ": in " + fn.Name.Name
	}
	parts := []string{place + ": " + problem}
	for j, d := range v.source.reachedFrom(f.declarations[i]) {
		if j == 0 || v.isEdited(d) {
			parts = append(parts, formatted(v.rewritten(d).code))
		}
	}
	return strings.Join(parts, "\n\n")
}

// reachedFrom begins with d.
func (s *fixtures) reachedFrom(d *declaration) []*declaration {
	reached := []*declaration{d}
	for next := 0; next < len(reached); next++ {
		for _, ref := range s.references(reached[next]) {
			if !slices.Contains(reached, ref.target) {
				reached = append(reached, ref.target)
			}
		}
	}
	return reached
}

func formatted(code []byte) string {
	if tidy, err := format.Source(code); err == nil {
		code = tidy
	}
	return string(bytes.TrimSpace(code))
}
