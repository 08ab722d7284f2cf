package analyzers_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

var excuseRow = regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|")

func TestManualsListTheExcuses(t *testing.T) {
	for _, rule := range analyzers.Rules() {
		_, section, _ := strings.Cut(rule.Manual, "## Excuses")
		section, _, _ = strings.Cut(section, "\n## ")
		var listed []string
		for _, row := range excuseRow.FindAllStringSubmatch(section, -1) {
			listed = append(listed, row[1])
		}
		slices.Sort(listed)
		if coded := slices.Compact(slices.Sorted(slices.Values(rule.Excuses))); !slices.Equal(listed, coded) {
			t.Errorf("the table under ## Excuses in the manual of %s lists %v, and the rule has %v", rule.Name, listed, coded)
		}
		if rule.Looks() == "" {
			t.Errorf("the manual of %s does not say, under ## Excuses, what a candidate is", rule.Name)
		}
	}
}

func TestEveryExcuseHasAFixture(t *testing.T) {
	marks := slices.Concat(excusedIn(t, fixtureDir(t, ".")), excusedIn(t, fixtureDir(t, "frameworks")))
	for _, rule := range analyzers.Rules() {
		for _, excuse := range rule.Excuses {
			if name := rule.Name + "/" + excuse; !slices.ContainsFunc(marks, func(m fixture.Mark) bool { return m.Check == name }) {
				t.Errorf("no fixture has the comment // excused %s", name)
			}
		}
	}
}

func excusedIn(t *testing.T, root string) (marks []fixture.Mark) {
	t.Helper()
	for _, pkg := range readPackages(t, root) {
		marks = append(marks, pkg.Excused...)
	}
	return marks
}

func lineOf(mark fixture.Mark) trace.Position {
	return trace.Position{File: mark.File, Line: mark.Line, Column: 1}
}

// whyOf asks about the marked lines, as -why does.
func whyOf(marks []fixture.Mark) *analysis.Analyzer {
	var lines []trace.Position
	for _, mark := range marks {
		lines = append(lines, lineOf(mark))
	}
	return analyzers.Rules().All().Why(lines...)
}

func checkExcuses(t *testing.T, marks []fixture.Mark, remarks []finding.Remark) {
	t.Helper()
	for _, mark := range marks {
		var given []string
		for _, remark := range remarks {
			if remark.Line == lineOf(mark) && remark.Topic == finding.Excused {
				given = append(given, remark.Rule+"/"+remark.Excuse)
			}
		}
		if !slices.Contains(given, mark.Check) {
			t.Errorf("%s:%d: in %s: the excuses are %v, want %s", mark.File, mark.Line, mark.Function, given, mark.Check)
		}
	}
}
