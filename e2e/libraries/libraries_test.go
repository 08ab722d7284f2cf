package libraries

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/testing/declared"
	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

// otherVersions are the entries for older releases. In the ones that testdata/go.mod requires, they are gone.
var otherVersions = []string{
	"sigs.k8s.io/cluster-api/util/conditions.MarkFalse",
	"sigs.k8s.io/cluster-api/util/conditions.MarkFalseWithNegativePolarity",
	"sigs.k8s.io/cluster-api/util/conditions.MarkTrue",
	"sigs.k8s.io/cluster-api/util/conditions.MarkTrueWithNegativePolarity",
	"sigs.k8s.io/cluster-api/util/conditions.MarkUnknown",
	"sigs.k8s.io/cluster-api/util/conditions.SetAggregate",
	"sigs.k8s.io/cluster-api/util/conditions.SetMirror",
	"sigs.k8s.io/cluster-api/util/conditions.SetSummary",
	"sigs.k8s.io/cluster-api/util/conditions.SetWithCustomLastTransitionTime",
	"sigs.k8s.io/cluster-api/util/conditions/v1beta2.Delete",
	"sigs.k8s.io/cluster-api/util/conditions/v1beta2.Set",
}

func TestEntriesResolve(t *testing.T) {
	entries := slices.DeleteFunc(model.Entries(), func(entry string) bool {
		path, _ := declared.Split(entry)
		return model.IsCore(path)
	})
	declared.Check(t, "testdata", []string{"./named"}, entries, otherVersions)
}

// TestFixtures covers what the model knows by its shape, and so has no entry for.
func TestFixtures(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	root, err := filepath.Abs("testdata")
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		t.Fatal(err)
	}
	root = filepath.Join(root, "fixtures")
	result, err := driver.Run(t.Context(), driver.Config{Dir: root, Patterns: []string{"./..."}, Analyzers: analyzers.All(), FirstPassOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range result.Failures {
		t.Errorf("%s was not analysed in full: %s", failure.Package, failure.Message)
	}
	packages, err := fixture.Read(root)
	if err != nil || len(packages) == 0 {
		t.Fatalf("no fixtures under %s: %v", root, err)
	}
	for _, pkg := range packages {
		missing, unexpected := pkg.Compare(result.Findings)
		for _, m := range missing {
			t.Errorf("%s:%d: in %s: missing %s", m.File, m.Line, m.Function, m.Check)
		}
		for _, m := range unexpected {
			t.Errorf("%s:%d: in %s: unexpected %s: %s", m.File, m.Line, m.Function, m.Check, m.Message)
		}
	}
}
