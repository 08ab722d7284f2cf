package drivers

import (
	"path/filepath"
	"strings"
	"testing"
)

// Go vet hands a package the facts of its direct imports only. The bugs in this
// module are in packages that import b, and the writes are in c, beneath b.
const indirectModule = "testdata/indirect"

func TestGoVetShowsTheTraceThroughAnIndirectImport(t *testing.T) {
	vet := in(indirectModule, "go", "vet", "-vettool="+aliaslint.path(t), "./function")
	wantSteps(t, vet.exits(t, 1).stderr,
		step{"function/a.go:8:2", "shared with the informer cache"},
		step{"function/a.go:7:12", "read from the cache by Cached"},
		step{"function/a.go:8:2", "Reconcile calls Prepare"},
		step{"b/b.go:12:2", "Prepare calls Label"},
		step{"c/c.go:5:2", "Label writes"})
}

func TestMethodFromAnIndirectImportIsFollowed(t *testing.T) {
	steps := []step{
		{"method/a.go:8:2", "shared with the informer cache"},
		{"method/a.go:7:12", "read from the cache by Cached"},
		{"method/a.go:8:2", "Mark"},
		{"c/c.go:11:2", "Mark writes"},
	}
	t.Run("go vet", func(t *testing.T) {
		wantSteps(t, in(indirectModule, "go", "vet", "-vettool="+aliaslint.path(t), "./method").exits(t, 1).stderr, steps...)
	})
	t.Run("command", func(t *testing.T) {
		wantSteps(t, in(indirectModule, aliaslint.path(t), "./method").exits(t, 1).stdout, steps...)
	})
}

// A step is a line of a finding: its position, and a part of what it says.
type step struct{ position, words string }

// wantSteps requires the steps in order, each on a line of its own.
func wantSteps(t *testing.T, output string, steps ...step) {
	t.Helper()
	for line := range strings.Lines(filepath.ToSlash(output)) {
		if len(steps) > 0 && strings.Contains(line, steps[0].position+":") && strings.Contains(line, steps[0].words) {
			steps = steps[1:]
		}
	}
	if len(steps) > 0 {
		t.Errorf("%q at %s is missing, or out of order, in:\n%s", steps[0].words, steps[0].position, output)
	}
}
