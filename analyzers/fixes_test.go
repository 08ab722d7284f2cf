package analyzers_test

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/aliaslint/aliaslint/analyzers"
	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

var update = flag.Bool("update", false, "rewrite the golden files of TestFixes")

// minShareWithEdits is the part of the fixtures' findings that must carry an edit.
const minShareWithEdits = 0.8

// TestFixes applies every fix, safe or not, to a copy of the fixtures, and analyses the result.
func TestFixes(t *testing.T) {
	t.Setenv("ALIASLINT_CACHE", t.TempDir())
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(root, os.DirFS(fixtureDir(t, ".")))
	}
	if err != nil {
		t.Fatal(err)
	}

	before := analyseFixtures(t, root)
	wordsOnly := slices.DeleteFunc(slices.Clone(before.Findings), hasEdits)
	if share := 1 - float64(len(wordsOnly))/float64(len(before.Findings)); share < minShareWithEdits {
		t.Errorf("%.0f%% of the findings carry an edit, want %.0f%%", 100*share, 100*minShareWithEdits)
	}
	for _, f := range before.Findings {
		checkFixAlone(t, f)
	}

	changes, refusals := rewrite.Plan(before.Findings, before.Digests, "")
	for _, refusal := range refusals {
		t.Errorf("%s: the fix is not applied: %v", describe(refusal.Finding), refusal.Reason)
	}
	golden := map[string]string{}
	record := func(file, text string) {
		name := filepath.ToSlash(strings.TrimPrefix(file, root+string(filepath.Separator)))
		folder, _, _ := strings.Cut(name, "/")
		golden[folder] += strings.ReplaceAll(text, file, name)
	}
	for _, change := range changes {
		original := readFile(t, change.Path)
		if err := change.Apply(); err != nil {
			t.Fatal(err)
		}
		fixed := readFile(t, change.Path)
		if !isFormatted(fixed) {
			t.Errorf("%s is not formatted after its fixes", change.Path)
		}
		record(change.Path, "== "+change.Path+"\n"+outline(original, fixed))
	}
	for _, f := range before.Findings {
		record(f.File, lineNumbers.ReplaceAllString(kindOfFix(f), "${1}N"))
	}
	compareWithGolden(t, golden)

	for _, f := range analyseFixtures(t, root).Findings {
		i := slices.IndexFunc(wordsOnly, func(old finding.Finding) bool { return describe(old) == describe(f) })
		switch {
		case hasEdits(f):
			t.Errorf("%s: a second -fix would edit it", describe(f))
		case i < 0:
			t.Errorf("%s: is reported after the fixes: %s", describe(f), f.Message)
		default:
			wordsOnly = slices.Delete(wordsOnly, i, i+1)
		}
	}
}

// kindOfFix is the line of a golden file that says what a finding offers.
func kindOfFix(f finding.Finding) string {
	switch {
	case f.Fix.IsUnsafe():
		return fmt.Sprintf("== unsafe edit in %s: assumes %s\n", f.Function, f.Fix.Assumes)
	case hasEdits(f):
		return fmt.Sprintf("== safe edit in %s\n", f.Function)
	}
	return fmt.Sprintf("== no edit in %s: %s\n", f.Function, f.Fix.Message)
}

// analyseFixtures fails the test if a package does not type-check.
func analyseFixtures(t *testing.T, root string) driver.Result {
	t.Helper()
	all := driver.Result{Digests: map[string][32]byte{}}
	for _, module := range []string{root, filepath.Join(root, "frameworks")} {
		result, err := driver.Run(t.Context(), driver.Config{Dir: module, Patterns: []string{"./..."}, Tests: true, Analyzers: analyzers.Rules().All().Analyzers()})
		if err != nil {
			t.Fatal(err)
		}
		for _, failure := range result.Failures {
			t.Errorf("%s was not analysed in full: %s", failure.Package, failure.Message)
		}
		all.Findings = append(all.Findings, result.Findings...)
		maps.Copy(all.Digests, result.Digests)
	}
	return all
}

// checkFixAlone applies one fix as an editor does, with no formatter after it.
func checkFixAlone(t *testing.T, f finding.Finding) {
	t.Helper()
	if strings.HasSuffix(f.Function, "NoEdit") && hasEdits(f) {
		t.Errorf("%s: no edit is right, and the fix is: %s", describe(f), f.Fix.Labelled())
	}
	if strings.HasSuffix(f.Function, "Unsafe") && !f.Fix.IsUnsafe() || strings.HasSuffix(f.Function, "Safe") && len(f.Fix.Edits) == 0 {
		t.Errorf("%s: the name asks for another kind of edit than: %s", describe(f), f.Fix.Labelled())
	}
	var edits []udiff.Edit
	for _, edit := range f.Fix.AnyEdits() {
		edits = append(edits, udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text})
	}
	if fixed, err := udiff.Apply(readFile(t, f.File), edits); err != nil || !isFormatted(fixed) {
		t.Errorf("%s: the edits alone do not give formatted code (error: %v)", describe(f), err)
	}
}

var (
	lineNumbers = regexp.MustCompile(`(line |\.go:)\d+`)
	wantComment = regexp.MustCompile(` *// want .*`)
	declaration = regexp.MustCompile(`(?m)^(?:func(?: \(.*?\))?|var|type) (\w+)|^(import)`)
)

// outline is a diff that a new fixture does not disturb. Each change stands under
// the name of its declaration, with the line below it and no line numbers.
func outline(original, fixed string) string {
	var out strings.Builder
	heading := ""
	write := func(mark, lines string) {
		for line := range strings.Lines(wantComment.ReplaceAllString(lines, "")) {
			out.WriteString(strings.TrimRight(mark+line, " \n") + "\n")
		}
	}
	for _, edit := range udiff.Lines(original, fixed) {
		if found := declaration.FindAllStringSubmatch(original[:edit.Start], -1); len(found) > 0 {
			if name := found[len(found)-1][1] + found[len(found)-1][2]; name != heading {
				heading = name
				out.WriteString("@ " + name + "\n")
			}
		}
		write("-", original[edit.Start:edit.End])
		write("+", edit.New)
		if edit.Start == edit.End {
			below, _, _ := strings.Cut(original[edit.End:], "\n")
			write(" ", below)
		}
	}
	return out.String()
}

func compareWithGolden(t *testing.T, got map[string]string) {
	t.Helper()
	for folder, text := range got {
		path := filepath.Join("testdata", folder+".golden")
		if *update {
			if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want := readFile(t, path); text != want {
			t.Errorf("the fixes differ; if they are right, run the test with -update:\n%s", udiff.Unified(path, "now", want, text))
		}
	}
	if files, _ := filepath.Glob(filepath.Join("testdata", "*.golden")); len(files) != len(got) {
		t.Errorf("%d folders have findings, and the golden files are %v", len(got), files)
	}
}

func hasEdits(f finding.Finding) bool { return len(f.Fix.AnyEdits()) > 0 }

func describe(f finding.Finding) string {
	return fmt.Sprintf("%s: %s/%s in %s", f.File, f.Rule, f.Check, f.Function)
}

func isFormatted(code string) bool {
	formatted, err := format.Source([]byte(code))
	return err == nil && string(formatted) == code
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
