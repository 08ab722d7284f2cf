package output

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

const awkwardSource = "\uFEFFpackage p\r\n\r\n/*🚢*/ write()\r\n"

// awkwardReport has, wherever the user's code or paths show, text that means
// something in one of the formats.
func awkwardReport(t *testing.T) Report {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "module")
	file := filepath.Join(dir, "å b,50%#.go")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(awkwardSource), 0o644); err != nil {
		t.Fatal(err)
	}
	call := strings.Index(awkwardSource, "write")
	return Report{
		Dir:      dir,
		Root:     dir,
		Version:  "v1.0.0",
		Rules:    []rule.Rule{{Name: "toy", Manual: "# toy\n\nA summary.\n"}},
		Failures: []finding.Failure{{Package: "p/q", Message: "bad\n::notice::x"}},
		Findings: []finding.Finding{{
			Rule:      "toy",
			Check:     "write",
			Message:   "T{0} f[K](1) 5%0A\n::notice::\x1b[2J",
			Position:  trace.Position{File: file, Line: 3, Column: 10},
			EndColumn: 15,
			Trace:     []trace.Step{{Position: trace.Position{File: filepath.Join(dir, "../lib/l.go"), Line: 7, Column: 1}, Note: "read"}},
			Fix:       finding.Fix{Message: "copy it", Edits: []finding.Edit{{File: file, Start: call, End: len(awkwardSource), Text: "fine()\n"}}},
		}},
	}
}

func render(t *testing.T, format func(io.Writer, Report) error, r Report) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextEscapes(t *testing.T) {
	const want = `å b,50%#.go:3:10: T{0} f[K](1) 5%0A\n::notice::\x1b[2J (toy)
    3 | /*🚢*/ write()
    ../lib/l.go:7:1: read
    fix: copy it [safe edit]
`
	if got := render(t, Style{ForPeople: true}.Text, awkwardReport(t)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestGitHubEscapes(t *testing.T) {
	const want = `::error file=å b%2C50%25#.go,line=3,col=10,title=toy/write::T{0} f[K](1) 5%250A\n::notice::\x1b[2J%0A../lib/l.go:7:1: read%0Afix: copy it [safe edit]
::error title=aliaslint could not analyse p/q::bad%0A::notice::x
`
	if got := render(t, GitHub, awkwardReport(t)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSARIFMatchesThePublishedSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, report := range []Report{{Dir: t.TempDir()}, awkwardReport(t)} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(render(t, SARIF, report)))
		if err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(log); err != nil {
			t.Error(err)
		}
	}
}

func TestSARIFResult(t *testing.T) {
	var log sarifLog
	if err := json.Unmarshal([]byte(render(t, SARIF, awkwardReport(t))), &log); err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	if want := `T{{0}} f\[K\](1) `; !strings.HasPrefix(result.Message.Text, want) {
		t.Errorf("the message is %q, want it to start with %q", result.Message.Text, want)
	}
	want := sarifChange{
		Artifact: sarifArtifact{URI: "%C3%A5%20b,50%25%23.go", URIBaseID: "%SRCROOT%"},
		Replacements: []sarifReplacement{{
			Deleted:  sarifRegion{StartLine: 3, StartColumn: 8, EndLine: 4, EndColumn: 1},
			Inserted: sarifContent{"fine()\n"},
		}},
	}
	if got := result.Fixes[0].Changes[0]; !reflect.DeepEqual(got, want) {
		t.Errorf("the fix is %+v, want %+v", got, want)
	}
	if got, want := result.Locations[0].Physical.Region, (sarifRegion{StartLine: 3, StartColumn: 8, EndLine: 3, EndColumn: 13}); got != want {
		t.Errorf("the region is %+v, want %+v", got, want)
	}
	if base := log.Runs[0].Bases["%SRCROOT%"].URI; !strings.HasPrefix(base, "file:///") || !strings.HasSuffix(base, "/module/") {
		t.Errorf("the source root is %q, want an absolute URI that ends in a slash", base)
	}
	step := result.CodeFlows[0].ThreadFlows[0].Locations[0].Location
	if uri := step.Physical.Artifact.URI; !strings.HasPrefix(uri, "file:///") || !strings.HasSuffix(uri, "/lib/l.go") {
		t.Errorf("a step outside the module is at %q, want an absolute URI", uri)
	}
}

// The hashes are those that the tests of github/codeql-action expect.
func TestLineHashesAreGitHubs(t *testing.T) {
	const indented = " a\nb\n  \t\tc\n d"
	for text, want := range map[string]string{
		"":                 "c129715d7a2bc9a3:1",
		indented:           "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
		"a\r\nb\r\nc\r\nd": "271789c17abda88f:1 54703d4cd895b18:1 180aee12dab6264:1 a23a3dc5e078b07b:1",
		strings.Repeat("Lorem ipsum dolor sit amet.\n", 6): "a7f2ff13bc495cf2:1 a7f2ff13bc495cf2:2 a7f2ff1481e87703:1 " +
			"a9cf91f7bbf1862b:1 55ec222b86bcae53:1 cc97dc7b1d7d8f7b:1 c129715d7a2bc9a3:1",
	} {
		if got := strings.Join(lineHashes(text), " "); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestCheckstyleKeepsTextAndCountsCharacters(t *testing.T) {
	var log checkstyleLog
	if err := xml.Unmarshal([]byte(render(t, Checkstyle, awkwardReport(t))), &log); err != nil {
		t.Fatal(err)
	}
	got := log.Files[0].Errors[0]
	if log.Files[0].Name != "å b,50%#.go" || got.Column != 7 || !strings.HasSuffix(got.Message, "\\x1b[2J\n../lib/l.go:7:1: read\nfix: copy it [safe edit]") {
		t.Errorf("got %+v", log)
	}
}

func TestMarkdownKeepsText(t *testing.T) {
	const text = "*a* _b_ <img src=x> [c](d) ``` `e` @f #1 www.example.com &amp; ~~g~~ x = *y, \\"
	report := awkwardReport(t)
	f := &report.Findings[0]
	f.Message, f.Fix.Message, f.Trace[0].Note, report.Failures[0].Message = text, text, text, text
	var page strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(render(t, Markdown, report)), &page); err != nil {
		t.Fatal(err)
	}
	shown := html.UnescapeString(strings.NewReplacer("<code>", "", "</code>", "").Replace(page.String()))
	if strings.Count(shown, text) != 4 {
		t.Errorf("the page does not show %q four times:\n%s", text, page.String())
	}
}

func TestMarkdownFitsAJobSummary(t *testing.T) {
	report := awkwardReport(t)
	report.Findings[0].Trace[0].Note = strings.Repeat("x", 400_000)
	report.Findings = slices.Repeat(report.Findings, 4)
	for i, cause := range []string{"a", "b", "c", "d"} {
		report.Findings[i].Cause = cause
	}
	if got := render(t, Markdown, report); len(got) > 1<<20 || !strings.HasSuffix(got, "no room for 2 more causes.\n") {
		t.Errorf("got %d bytes that end in %q", len(got), got[len(got)-40:])
	}
}
