package rule

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
)

// twoChecks reports each of its checks once. The second is off by default.
var twoChecks = Rule{Name: "two", Checks: []string{"sure", "noisy"}, OnlyWhenNamed: []string{"noisy"}, Find: func(in *Inquiry) {
	at := trace.PositionOf(in.Pass.Fset, in.Pass.Files[0].Package)
	in.Report(Report{Check: "sure", At: at})
	in.Report(Report{Check: "noisy", At: at})
}}

func TestSelectingACheckThatIsOffByDefault(t *testing.T) {
	set := Set{twoChecks, {Name: "one", Checks: []string{"only"}}}
	for terms, want := range map[string]string{
		"":                "sure only",
		"-one":            "sure",
		"one":             "only",
		"two":             "sure noisy",
		"two/noisy":       "noisy",
		"two -two/noisy":  "sure",
		"+two/noisy":      "sure noisy only",
		"+two/noisy -one": "sure noisy",
		"one +two/noisy":  "noisy only",
	} {
		selection, err := set.Select(strings.Fields(terms))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range set {
			got = append(got, slices.DeleteFunc(slices.Clone(r.Checks), func(check string) bool { return !selection.Includes(r.Name, check) })...)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q selects %v, want %s", terms, got, want)
		}
	}
}

func TestAnalyzersOfACheckThatIsOffByDefault(t *testing.T) {
	named := twoChecks.Analyzer()
	if err := named.Flags.Set("noisy", "true"); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		analyzer *analysis.Analyzer
		want     string
	}{
		"go vet":           {Set{twoChecks}.Analyzers()[0], "sure"},
		"go vet with flag": {named, "noisy sure"},
		"editor":           {twoChecks.EditorAnalyzer(), "sure"},
		"to be filtered":   {Set{twoChecks}.All().Analyzers()[0], "noisy sure"},
	} {
		if got := checksReportedBy(t, c.analyzer); got != c.want {
			t.Errorf("%s reports %q, want %q", name, got, c.want)
		}
	}
}

func checksReportedBy(t *testing.T, analyzer *analysis.Analyzer) string {
	t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "/src/a.go", "package p\n", 0)
	if err != nil {
		t.Fatal(err)
	}
	var checks []string
	if _, err := analyzer.Run(&analysis.Pass{
		Fset:     fset,
		Files:    []*ast.File{file},
		ResultOf: map[*analysis.Analyzer]any{query.Analyzer: query.NewPackage(&engine.Package{})},
		Report:   func(d analysis.Diagnostic) { checks = append(checks, d.Category) },
	}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(checks, " ")
}
