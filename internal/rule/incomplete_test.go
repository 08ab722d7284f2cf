package rule

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

func TestPanicInAQueryCostsOneFunction(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", "off")
	dir := t.TempDir()
	for name, content := range map[string]string{
		"go.mod": "module example.com/p\n\ngo 1.26\n",
		"p.go":   "package p\n//aliaslint:cached\nfunc cached() *int { return nil }\nfunc first() { *cached() = 1 }\nfunc second() { *cached() = 2 }\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	fragile := Rule{Name: "fragile", Find: func(in *Inquiry) {
		in.EachFunction(func(f *query.Flow) {
			if f.SSA.Name() == "first" {
				panic("a defect")
			}
			in.Report(Report{Check: "seen", At: trace.PositionOf(in.Pass.Fset, f.SSA.Pos())})
		})
	}}

	result, err := driver.Run(t.Context(), driver.Config{Dir: dir, Patterns: []string{"."}, Analyzers: []*analysis.Analyzer{fragile.Analyzer()}})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Findings) != 1 || result.Findings[0].Function != "second" {
		t.Errorf("got the findings %+v, want one in second", result.Findings)
	}
	if len(result.Failures) != 1 || !strings.HasSuffix(result.Failures[0].Message, "first was not analysed: internal error: a defect") {
		t.Errorf("got the failures %+v", result.Failures)
	}
}
