package apiserver

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestFindings ties the scenarios to the checks: each controller is reported
// once, by the check that it stands for and with its kind of edit, and none is reported after the fix.
func TestFindings(t *testing.T) {
	var want []string
	for _, s := range scenarios {
		// The controller for mergefrom/same-base is in samebase.go.
		want = append(want, describe(strings.ReplaceAll(filepath.Base(s.check), "-", "")+".go", s.check, s.unsafe))
	}
	slices.Sort(want)
	if got := findingsIn(t, "."); !slices.Equal(got, want) {
		t.Errorf("before the fix, got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}

	need(t, fixedControllers)
	if got := findingsIn(t, fixedModule()); len(got) > 0 {
		t.Errorf("after the fix, these remain:\n%s", strings.Join(got, "\n"))
	}
}

func describe(file, check string, unsafe bool) string {
	if unsafe {
		return file + ": " + check + ", without a safe edit"
	}
	return file + ": " + check
}

// findingsIn describes each finding in a module's controllers, sorted.
func findingsIn(t *testing.T, module string) []string {
	t.Helper()
	var stderr strings.Builder
	cmd := lintCommand(need(t, aliaslint), module, "-format", "json")
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != findingsRemain {
		t.Fatalf("aliaslint: %v\n%s%s", err, stdout, &stderr)
	}
	var output struct {
		Findings []struct {
			File, Rule, Check string
			Fix               struct{ Edits []json.RawMessage }
		}
	}
	must(t, json.Unmarshal(stdout, &output))

	var findings []string
	for _, f := range output.Findings {
		findings = append(findings, describe(filepath.Base(f.File), f.Rule+"/"+f.Check, len(f.Fix.Edits) == 0))
	}
	slices.Sort(findings)
	return findings
}
