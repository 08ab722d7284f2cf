package output

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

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
			Rule:     "toy",
			Check:    "write",
			Message:  "T{0} f[K](1) 5%0A\n::notice::\x1b[2J",
			Position: trace.Position{File: file, Line: 3, Column: 10},
			Trace:    []trace.Step{{Position: trace.Position{File: filepath.Join(dir, "../lib/l.go"), Line: 7, Column: 1}, Note: "read"}},
			Fix:      finding.Fix{Message: "copy it", Edits: []finding.Edit{{File: file, Start: call, End: len(awkwardSource), Text: "fine()\n"}}},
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
	if got := render(t, Style{Excerpts: true}.Text, awkwardReport(t)); got != want {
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
	for _, report := range []Report{{}, awkwardReport(t)} {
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
	step := result.CodeFlows[0].ThreadFlows[0].Locations[0].Location
	if uri := step.Physical.Artifact.URI; !strings.HasPrefix(uri, "file:///") || !strings.HasSuffix(uri, "/lib/l.go") {
		t.Errorf("a step outside the module is at %q, want an absolute URI", uri)
	}
}
