package released

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// An identity names a line by its code and its function, so that fixtures may
// gain comments and functions.
type identity struct {
	File, Function, Rule, Check, Code string
}

type entry struct {
	identity
	Count int
}

// A fixture's name says what edit it gets, and a baseline does not follow a
// function that is renamed.
var renamedFixtures = strings.NewReplacer(
	"replyMayHoldNewerConditionsNoEdit", "replyMayHoldNewerConditionsUnsafe",
	"snapshotAlsoReturnedNoEdit", "snapshotAlsoReturnedSafe",
)

func TestReleasedBaselineStillHolds(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")

	t.Run("core", func(t *testing.T) { checkBaseline(t, "testdata/core.json", "../../../testdata") })
	t.Run("frameworks", func(t *testing.T) { checkBaseline(t, "testdata/frameworks.json", "../../../testdata/frameworks") })
}

func checkBaseline(t *testing.T, path, module string) {
	t.Helper()
	root, err := filepath.Abs(module)
	check(t, err)
	root, err = filepath.EvalSymlinks(root)
	check(t, err)
	findings := analyse(t, root)
	path = withTodaysNames(t, path)

	today := filepath.Join(t.TempDir(), "today.json")
	check(t, baseline.File{Path: today, Root: root}.Write(baseline.Of(findings)))
	found := map[identity]int{}
	for _, e := range readEntries(t, today) {
		found[e.identity] += e.Count
	}
	accepted := 0
	for _, e := range readEntries(t, path) {
		accepted += e.Count
		if got := found[e.identity]; got < e.Count {
			t.Errorf("%s: in %s: %s/%s is found %d times, want %d, on: %s", e.File, e.Function, e.Rule, e.Check, got, e.Count, e.Code)
		}
	}

	// Equal entries are of no use unless -baseline still reads and applies the file.
	released, err := baseline.File{Path: path, VersionOneRoot: root}.Read()
	check(t, err)
	verdicts := released.Judge(findings)
	if held := len(slices.DeleteFunc(slices.Clone(verdicts), func(v baseline.Verdict) bool { return !v.Accepted })); held != accepted {
		t.Errorf("the baseline holds back %d findings, want %d", held, accepted)
	}

	rewritten := baseline.File{Path: today, Root: root}
	check(t, rewritten.Write(released.Prune(findings, func(_, _, _ string) bool { return true })))
	upgraded, err := rewritten.Read()
	check(t, err)
	for i, verdict := range upgraded.Judge(findings) {
		if verdict.Accepted != verdicts[i].Accepted {
			t.Errorf("%v: written again in today's format, the baseline accepts it: %t", findings[i].Position, verdict.Accepted)
		}
	}
}

func withTodaysNames(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	renamed := filepath.Join(t.TempDir(), "released.json")
	check(t, os.WriteFile(renamed, []byte(renamedFixtures.Replace(string(data))), 0o600))
	return renamed
}

func analyse(t *testing.T, root string) []finding.Finding {
	t.Helper()
	result, err := driver.Run(t.Context(), driver.Config{Dir: root, Patterns: []string{"./..."}, Tests: true, Analyzers: analyzers.All()})
	check(t, err)
	for _, failure := range result.Failures {
		t.Errorf("%s was not analysed in full: %s", failure.Package, failure.Message)
	}
	return result.Findings
}

func readEntries(t *testing.T, path string) []entry {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	var document struct{ Findings []entry }
	check(t, json.Unmarshal(data, &document))
	if len(document.Findings) == 0 {
		t.Fatalf("%s has no entries", path)
	}
	return document.Findings
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
