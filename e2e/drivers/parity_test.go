package drivers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

var allRules = []string{"mergefrom", "informercopy", "specmutation", "writeback", "aliascompare", "lostwrite", "stalesave", "aliaslint"}

// A listing has a line for each finding, in the form that all drivers can give.
type listing struct {
	dir   string
	lines []string
}

func (l *listing) add(position, rule, message string) {
	l.lines = append(l.lines, fmt.Sprintf("%s: %s: %s\n", strings.TrimPrefix(position, l.dir+"/"), rule, message))
}

func (l *listing) String() string {
	return strings.Join(slices.Sorted(slices.Values(l.lines)), "")
}

func at(file string, line, column int) string { return fmt.Sprintf("%s:%d:%d", file, line, column) }

func TestAllDriversAgree(t *testing.T) {
	dir := fixtures(t)
	check(t, os.CopyFS(filepath.Join(dir, "suppressed"), os.DirFS("testdata/suppressed")))

	want := listing{dir: dir}
	listWithCommand(t, &want)
	for _, rule := range allRules {
		wantAll(t, want.String(), ": "+rule+": ")
	}
	suppressed := regexp.MustCompile(`(?m)^suppressed/suppressed.go:(\d+):\d+: (\w+)`).FindAllStringSubmatch(want.String(), -1)
	var got []string
	for _, match := range suppressed {
		got = append(got, match[1]+" "+match[2])
	}
	if want := []string{"14 aliaslint", "15 informercopy", "18 writeback"}; !slices.Equal(got, want) {
		t.Errorf("the directives leave %q, want %q", got, want)
	}

	for name, list := range map[string]func(*testing.T, *listing){
		"vet": listWithVet, "golangci-lint": listWithGolangci, "gopls": listWithGopls,
	} {
		t.Run(name, func(t *testing.T) {
			got := listing{dir: dir}
			list(t, &got)
			if diff := udiff.Unified("aliaslint", name, want.String(), got.String()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func listWithCommand(t *testing.T, l *listing) {
	t.Helper()
	var report struct {
		Findings []struct {
			File, Rule, Message string
			Line, Column        int
		}
	}
	check(t, json.Unmarshal([]byte(in(l.dir, aliaslint.path(t), "-link=false", "-format", "json").exits(t, 1).stdout), &report))
	for _, f := range report.Findings {
		l.add(at(f.File, f.Line, f.Column), f.Rule, f.Message)
	}
}

func listWithVet(t *testing.T, l *listing) {
	t.Helper()
	output := in(l.dir, "go", "vet", "-vettool="+aliaslint.path(t), "-json", "./...").exits(t, 0).stdout
	for decoder := json.NewDecoder(strings.NewReader(output)); decoder.More(); {
		var packages map[string]map[string][]struct{ Posn, Message string }
		check(t, decoder.Decode(&packages))
		for _, rules := range packages {
			for rule, diagnostics := range rules {
				for _, d := range diagnostics {
					l.add(d.Posn, rule, d.Message)
				}
			}
		}
	}
}

// issueText takes the plugin's message apart. The rule that has the linter's own
// name gets no prefix.
var issueText = regexp.MustCompile(`^(?:(` + strings.Join(allRules, "|") + `): )?(.*?) \[(?:[^ ]+\.go:\d+|fix): .*\]$`)

func listWithGolangci(t *testing.T, l *listing) {
	t.Helper()
	// The example file, with golangci-lint's own filters off.
	config := strings.Replace(read(t, checkout, exampleConfig), "\nlinters:\n", "\nlinters:\n  exclusions: {generated: disable}\n", 1)
	write(t, filepath.Join(l.dir, ".golangci.yml"), config)
	for _, issue := range lint(t, l.dir, 1, "--uniq-by-line=false", "--max-same-issues=0", "--max-issues-per-linter=0", "./...") {
		parts := issueText.FindStringSubmatch(issue.Text)
		if parts == nil {
			t.Fatalf("an issue has neither trace nor remedy: %s", issue.Text)
		}
		l.add(at(issue.Pos.Filename, issue.Pos.Line, issue.Pos.Column), cmp.Or(parts[1], issue.FromLinter), parts[2])
	}
}

func listWithGopls(t *testing.T, l *listing) {
	t.Helper()
	const eachFile = `{{range .GoFiles}}{{$.Dir}}/{{println .}}{{end}}{{range .TestGoFiles}}{{$.Dir}}/{{println .}}{{end}}` +
		`{{range .XTestGoFiles}}{{$.Dir}}/{{println .}}{{end}}`
	e := startEditor(t, l.dir)
	for line := range strings.Lines(in(l.dir, "go", "list", "-f", eachFile, "./...").exits(t, 0).stdout) {
		path := strings.TrimSpace(line)
		text := read(t, path)
		for _, d := range e.diagnostics(path, allRules...) {
			start := d.Range.Start
			column := start.offset(text) - position{Line: start.Line}.offset(text) + 1
			l.add(at(path, start.Line+1, column), d.Source, d.Message)
		}
	}
}
