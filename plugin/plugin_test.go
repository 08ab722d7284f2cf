package plugin

import (
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

func TestSettingsChooseTheRules(t *testing.T) {
	l, err := newLinter(map[string][]string{"rules": {"writeback/erased", "lostwrite"}})
	if err != nil {
		t.Fatal(err)
	}
	built, err := l.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, analyzer := range built {
		names = append(names, analyzer.Name)
	}
	if want := []string{"writeback", "lostwrite", "aliaslint"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestWrongSettingsListTheValidOnes(t *testing.T) {
	for want, raw := range map[string]map[string][]string{
		`unknown field "rule"; the only setting is "rules"`:           {"rule": {"writeback"}},
		`unknown rule "merge"; the rules are mergefrom, informercopy`: {"rules": {"merge"}},
	} {
		if _, err := newLinter(raw); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v fails with %v, want %q", raw, err, want)
		}
	}
}

func TestFlattenKeepsTheEndsOfTheTrace(t *testing.T) {
	fset := token.NewFileSet()
	file := fset.AddFile("/src/sync.go", -1, 3)
	file.SetLines([]int{0, 1, 2})
	got := flatten(fset, analysis.Diagnostic{Message: "a bug", Related: []analysis.RelatedInformation{
		{Pos: file.LineStart(1), Message: "read"},
		{Pos: file.LineStart(2), Message: "passed on"},
		{Pos: file.LineStart(3), Message: "written"},
		{Pos: file.LineStart(2), Message: "fix: copy it"},
	}})
	if want := "a bug [sync.go:1: read; sync.go:3: written; fix: copy it]"; got.Message != want || got.Related != nil {
		t.Errorf("got %q and %v, want %q alone", got.Message, got.Related, want)
	}
}
