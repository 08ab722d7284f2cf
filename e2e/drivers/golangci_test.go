package drivers

import (
	"encoding/json"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const exampleConfig = ".golangci.example.yml"

type issue struct {
	FromLinter, Text string
	Pos              token.Position
}

// lint runs golangci-lint with only the plugin, and nolintlint if asked to.
func lint(t *testing.T, dir string, status int, args ...string) []issue {
	t.Helper()
	run := []string{
		golangci.path(t), "run", "--allow-parallel-runners", "--enable-only=aliaslint", "--output.json.path=stdout", "--show-stats=false",
	}
	var report struct{ Issues []issue }
	check(t, json.Unmarshal([]byte(in(dir, append(run, args...)...).exits(t, status).stdout), &report))
	slices.SortFunc(report.Issues, func(a, b issue) int { return a.Pos.Line - b.Pos.Line })
	return report.Issues
}

// configured returns the fixtures with the example file as their .golangci.yml,
// after the given replacements.
func configured(t *testing.T, oldAndNew ...string) string {
	t.Helper()
	dir := fixtures(t)
	write(t, filepath.Join(dir, ".golangci.yml"), strings.NewReplacer(oldAndNew...).Replace(read(t, checkout, exampleConfig)))
	return dir
}

func wantRules(t *testing.T, issues []issue, want ...string) {
	t.Helper()
	var got []string
	for _, issue := range issues {
		rule, _, _ := strings.Cut(issue.Text, ":")
		got = append(got, rule)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %+v, want one issue each of %v", issues, want)
	}
}

func TestGolangciReportsAndFixes(t *testing.T) {
	dir := configured(t)
	issues := lint(t, dir, 1, "--uniq-by-line=false", examplePackage)
	wantRules(t, issues, exampleRules...)
	for _, issue := range issues {
		wantAll(t, issue.Text, " [controller.go:", "; fix: ")
	}

	lint(t, dir, 0, "--fix", examplePackage)
	if got, want := read(t, dir, exampleFile), fixedExample(t); got != want {
		t.Errorf("--fix gives\n%s\nwant what the command gives:\n%s", got, want)
	}
}

func TestGolangciHonoursNolint(t *testing.T) {
	dir := configured(t)
	silenced := regexp.MustCompile(`// want mergefrom.*`).ReplaceAllString(read(t, dir, exampleFile), "//nolint:aliaslint // it is meant")
	write(t, filepath.Join(dir, exampleFile), silenced)
	wantRules(t, lint(t, dir, 1, "--enable-only=nolintlint", examplePackage), "writeback", "informercopy")
}

func TestGolangciSettings(t *testing.T) {
	dir := configured(t, "- mergefrom", "- mergefrom/swapped", "- writeback", "- -writeback")
	wantRules(t, lint(t, dir, 1, examplePackage), "informercopy")

	for want, dir := range map[string]string{
		`the only setting is "rules"`:                        configured(t, " rules:", " checks:"),
		`unknown rule "merge"; the rules are mergefrom, inf`: configured(t, "- mergefrom", "- merge"),
	} {
		wantAll(t, in(dir, golangci.path(t), "run", examplePackage).exits(t, 3).stderr, want)
	}
}
