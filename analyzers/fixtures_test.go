package analyzers_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/testing/fixture"
)

// TestFixtures runs all rules on the modules under testdata. Every line with a
// want comment must be reported, and no other. A line with an excused comment
// must owe its silence to that excuse.
func TestFixtures(t *testing.T) {
	// The cache is keyed by the test binary, so its entries would never be used again.
	t.Setenv("ALIASLINT_CACHE", "off")

	t.Run("core", func(t *testing.T) { checkModule(t, fixtureDir(t, ".")) })
	t.Run("frameworks", func(t *testing.T) { checkModule(t, fixtureDir(t, "frameworks")) })
}

func TestEveryCheckHasAFixture(t *testing.T) {
	wanted := map[string]bool{}
	for _, pkg := range readPackages(t, fixtureDir(t, ".")) {
		for _, want := range pkg.Wants {
			wanted[want.Check] = true
		}
	}
	for _, rule := range analyzers.Rules() {
		for _, check := range rule.Checks {
			if name := rule.Name + "/" + check; !wanted[name] {
				t.Errorf("no fixture expects %s", name)
			}
		}
	}
}

func checkModule(t *testing.T, root string) {
	t.Helper()
	excused := excusedIn(t, root)
	result, err := driver.Run(t.Context(), driver.Config{
		Dir:       root,
		Patterns:  []string{"./..."},
		Tests:     true,
		Analyzers: append(analyzers.Rules().All().Analyzers(), whyOf(excused)),
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, failure := range result.Failures {
		t.Errorf("%s was not analysed in full: %s", failure.Package, failure.Message)
	}
	checkExcuses(t, excused, result.Remarks)

	relative := func(name string) string {
		return filepath.ToSlash(strings.TrimPrefix(name, root+string(filepath.Separator)))
	}
	for _, pkg := range readPackages(t, root) {
		t.Run(relative(pkg.Dir), func(t *testing.T) {
			missing, unexpected := pkg.Compare(result.Findings)
			for _, m := range missing {
				t.Errorf("%s:%d: in %s: missing %s", relative(m.File), m.Line, m.Function, m.Check)
			}
			for _, m := range unexpected {
				t.Errorf("%s:%d: in %s: unexpected %s: %s", relative(m.File), m.Line, m.Function, m.Check, m.Message)
			}
		})
	}
}

// fixtureDir returns the absolute path of a folder under testdata. It resolves
// symbolic links, so that the go command and the harness spell paths alike.
func fixtureDir(t *testing.T, name string) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "testdata", name))
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func readPackages(t *testing.T, root string) []fixture.Package {
	t.Helper()
	packages, err := fixture.Read(root)
	if err != nil {
		t.Fatal(err)
	}
	if len(packages) == 0 {
		t.Fatalf("no packages under %s", root)
	}
	return packages
}
