package query_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// flows returns those of the package testdata/harbor, by function.
func flows(t *testing.T) map[string]*query.Flow {
	t.Helper()
	t.Setenv("ALIASLINT_CACHE", "off")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "harbor"))); err != nil {
		t.Fatal(err)
	}
	byName := map[string]*query.Flow{}
	collect := &analysis.Analyzer{Name: "collect", Doc: "keep the flows", Requires: []*analysis.Analyzer{query.Analyzer}, Run: func(pass *analysis.Pass) (any, error) {
		for _, f := range pass.ResultOf[query.Analyzer].(*query.Package).Flows {
			byName[f.SSA.Name()] = f
		}
		return nil, nil
	}}
	result, err := driver.Run(t.Context(), driver.Config{Dir: dir, Patterns: []string{"."}, Analyzers: []*analysis.Analyzer{collect}})
	if err != nil || len(result.Failures) > 0 {
		t.Fatal(err, result.Failures)
	}
	return byName
}

func expectFields(t *testing.T, what string, changes []query.Change, want string) {
	t.Helper()
	var fields []string
	for _, change := range changes {
		fields = append(fields, change.Field.String())
	}
	if got := fmt.Sprint(fields); got != want {
		t.Errorf("%s: %s, want %s", what, got, want)
	}
}

func TestQuestions(t *testing.T) {
	all := flows(t)

	t.Run("a change is pending until a reply overwrites it", func(t *testing.T) {
		f := all["twoUpdates"]
		first, second := f.Certain(timeline.Request)[0], f.Certain(timeline.Request)[1]
		pending := f.Pending(&first.Subject, first)
		expectFields(t, "pending at the first", pending, "[Spec.Route Status.Phase]")
		expectFields(t, "pending at the second", f.Pending(&second.Subject, second), "[Spec.Paused]")
		if !f.Sends(first, pending[0]) || f.Sends(first, pending[1]) {
			t.Error("an Update must send the spec, and not the status")
		}
	})

	t.Run("a patch sorts changes by the side that holds them", func(t *testing.T) {
		patch := all["patchAroundACopy"].Patches()[0]
		expectFields(t, "early", patch.Early, "[Spec.Route]")
		expectFields(t, "sent", patch.Sent, "[Spec.Paused]")
		expectFields(t, "reversed", patch.Reversed, "[Spec.Fares]")
		if fork := patch.Fork(); fork == nil || fork.Shallow {
			t.Errorf("the sides part at %v, want the deep copy", fork)
		}
		expectFields(t, "shared with a struct copy", all["patchAgainstAStructCopy"].Patches()[0].Shared, "[Spec.Fares]")
	})

	t.Run("a write brings its observations from the callee", func(t *testing.T) {
		f := all["saveIfDefaulted"]
		save := f.Certain(timeline.Request)[0]
		change := f.Pending(&save.Subject, save)[0]
		if !change.IsDefault() || !change.LeadsToSave() || change.Chain.Last().Function != "fill" || query.FromOneCall(change.Event, save) {
			t.Errorf("got %+v, want a default in fill that decides the caller's save", change.Detail)
		}
	})

	t.Run("a gap is where a pending change goes out of sight", func(t *testing.T) {
		if gaps := all["sendAway"].Gaps(); len(gaps) != 1 || gaps[0].Exit != timeline.ToChannel || gaps[0].Pending.Field.String() != "Spec.Route" {
			t.Errorf("got the gaps %+v, want the second send", gaps)
		}
	})
}
