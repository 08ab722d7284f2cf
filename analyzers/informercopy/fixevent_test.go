package informercopy_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/txtar"

	"github.com/aliaslint/aliaslint/analyzers/informercopy"
	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestBothFieldsOfAnOldEventGetOneCopy(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	archive, err := txtar.ParseFile("testdata/oldevents.txtar")
	must(t, err)
	files, err := txtar.FS(archive)
	must(t, err)
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.CopyFS(root, files))
	config := driver.Config{Dir: root, Patterns: []string{"."}, Analyzers: []*analysis.Analyzer{informercopy.Analyzer}}

	before, err := driver.Run(t.Context(), config)
	must(t, err)
	changes, _ := rewrite.Plan(before.Findings, before.Digests, "")
	for _, change := range changes {
		must(t, change.Apply())
	}

	got, err := os.ReadFile(filepath.Join(root, "harbor.go"))
	must(t, err)
	want, err := fs.ReadFile(files, "harbor.go.fixed")
	must(t, err)
	if string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	after, err := driver.Run(t.Context(), config)
	must(t, err)
	if len(after.Findings)+len(after.Failures) > 0 {
		t.Errorf("after the edit, got findings %v and failures %v", after.Findings, after.Failures)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
