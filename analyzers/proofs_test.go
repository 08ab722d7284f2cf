package analyzers_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

const proofs = "./fixes/proofs/..."

// TestSafeEditsCureAndKeep runs the tests of some fixture packages before and after their safe edits.
func TestSafeEditsCureAndKeep(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(root, os.DirFS(fixtureDir(t, ".")))
	}
	if err != nil {
		t.Fatal(err)
	}
	before := runProofs(t, root)

	result, err := driver.Run(t.Context(), driver.Config{Dir: root, Patterns: []string{proofs}, Analyzers: analyzers.All()})
	if err != nil {
		t.Fatal(err)
	}
	safe := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Fix.IsUnsafe() })
	changes, _ := rewrite.Plan(safe, result.Digests, "")
	for _, change := range changes {
		if err := change.Apply(); err != nil {
			t.Fatal(err)
		}
	}

	after := runProofs(t, root)
	for name, passed := range before {
		if path.Base(name) == "Cured" && passed {
			t.Errorf("%s passes without the edit", name)
		}
		if !after[name] {
			t.Errorf("%s fails after the safe edits", name)
		}
	}
}

// runProofs returns whether each test and subtest passes.
func runProofs(t *testing.T, root string) map[string]bool {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-json", proofs)
	command.Dir = root
	output, _ := command.Output() // some are meant to fail
	passed := map[string]bool{}
	for line := range bytes.Lines(output) {
		var event struct{ Action, Test string }
		if err := json.Unmarshal(line, &event); err != nil {
			t.Fatal(err)
		}
		if event.Test != "" {
			passed[event.Test] = passed[event.Test] || event.Action == "pass"
		}
	}
	if len(passed) == 0 {
		t.Fatalf("no test ran:\n%s", output)
	}
	return passed
}
