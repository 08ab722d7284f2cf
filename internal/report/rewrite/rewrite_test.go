package rewrite

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

const (
	buggy = "package p\n\nfunc f() {\n\tget()\n\tset()\n}\n"
	fixed = "package p\n\nfunc f() {\n\tget()\n\tclone()\n\tset()\n}\n"
)

func write(t *testing.T, path, content string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// planClone inserts an unindented line as a rule would: just before the LF that
// follows get(), which in a CRLF file is after the CR.
func planClone(path, analysed, moduleCache string) ([]Change, []Refusal) {
	at := strings.Index(analysed, "get()")
	at += strings.Index(analysed[at:], "\n")
	f := finding.Finding{
		Position: trace.Position{File: path},
		Fix:      finding.Fix{Edits: []finding.Edit{{File: path, Start: at, End: at, Text: "\nclone()"}}},
	}
	return Plan([]finding.Finding{f}, map[string][32]byte{path: sha256.Sum256([]byte(analysed))}, moduleCache)
}

func applyClone(t *testing.T, path string) {
	t.Helper()
	changes, refusals := planClone(path, read(t, path), "")
	if len(changes) != 1 {
		t.Fatalf("refused: %v", refusals)
	}
	if err := changes[0].Apply(); err != nil {
		t.Fatal(err)
	}
}

func TestFileKeepsItsForm(t *testing.T) {
	crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"LF":                       func(s string) string { return s },
		"CRLF":                     crlf,
		"byte-order mark and CRLF": func(s string) string { return "\uFEFF" + crlf(s) },
		"one CRLF":                 func(s string) string { return strings.Replace(s, "\n", "\r\n", 1) },
		"one LF":                   func(s string) string { return strings.Replace(crlf(s), "\r\n", "\n", 1) },
		"no final line end":        func(s string) string { return strings.TrimSuffix(s, "\n") },
		"not formatted":            func(s string) string { return strings.Replace(s, "f() {", "f( ){", 1) + "\n\n" },
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, filepath.Join(t.TempDir(), "å b.go"), save(buggy))
			applyClone(t, path)
			if got, want := read(t, path), save(fixed); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestModeAndLinkAreKept(t *testing.T) {
	target := write(t, filepath.Join(t.TempDir(), "target.go"), buggy)
	link := filepath.Join(t.TempDir(), "link.go")
	if err := errors.Join(os.Chmod(target, 0o750), os.Symlink(target, link)); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(target)
	applyClone(t, link)

	after, _ := os.Stat(target)
	if read(t, target) != fixed || after.Mode() != before.Mode() {
		t.Errorf("the link's target has mode %v and holds %q", after.Mode(), read(t, target))
	}
	if os.SameFile(before, after) {
		t.Error("the file was written in place, where an interrupt could leave half of it")
	}
	if entries, _ := os.ReadDir(filepath.Dir(target)); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestChangedFileIsLeftAlone(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.go"), buggy)
	planned, _ := planClone(path, buggy, "")
	const edited = buggy + "// edited\n"
	write(t, path, edited)

	if changes, refusals := planClone(path, buggy, ""); len(changes) > 0 || !errors.Is(refusals[0].Reason, errChanged) {
		t.Errorf("Plan gives %v and %v, want a refusal", changes, refusals)
	}
	if err := planned[0].Apply(); !errors.Is(err, errChanged) || read(t, path) != edited {
		t.Errorf("Apply gives %v and leaves %q", err, read(t, path))
	}
}

func TestOtherPeoplesFilesAreRefused(t *testing.T) {
	root := t.TempDir()
	write(t, filepath.Join(root, "app/vendor/modules.txt"), "")
	for name, want := range map[string]string{
		"app/vendor/example.com/p/a.go": "the file is vendored",
		"cache/example.com/p@v1/a.go":   "the file is in the module cache",
		"vendor/app/a.go":               "",
	} {
		path := write(t, filepath.Join(root, name), buggy)
		got := ""
		if _, refusals := planClone(path, buggy, filepath.Join(root, "cache")); len(refusals) > 0 {
			got = refusals[0].Reason.Error()
		}
		if got != want {
			t.Errorf("%s: refused with %q, want %q", name, got, want)
		}
	}
}

func TestFixThatBreaksTheSyntaxIsRefused(t *testing.T) {
	m := merge{original: newText(buggy)}
	err := m.add(finding.Fix{Edits: []finding.Edit{{Start: len(buggy), End: len(buggy), Text: "}"}}})
	if err == nil || !strings.Contains(err.Error(), "it would break the file") {
		t.Errorf("got %v", err)
	}
}
