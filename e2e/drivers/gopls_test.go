package drivers

import (
	"path/filepath"
	"strings"
	"testing"
)

// unsavedBug is appended to the example, in the editor only.
const unsavedBug = `
func (r *Roster) Rest(lister listers.FerryLister, namespace, name string) {
	ferry, err := lister.Ferries(namespace).Get(name)
	if err != nil {
		return
	}
	ferry.Status.Phase = "Resting"
}
`

func TestGoplsReportsUnsavedText(t *testing.T) {
	dir := fixtures(t)
	path := filepath.Join(dir, exampleFile)
	saved := read(t, path)
	e := startEditor(t, dir)
	e.open(path, saved)
	if got := e.diagnostics(path, "informercopy"); len(got) != 1 {
		t.Fatalf("the saved file has %+v, want one finding", got)
	}

	unsaved := saved + unsavedBug
	e.change(path, 2, unsaved)
	for _, d := range e.diagnostics(path, "informercopy") {
		if d.Range.Start.offset(unsaved) < len(saved) {
			continue
		}
		if d.Code != "cache-write" || len(d.Related) < 2 {
			t.Fatalf("got %+v, want the check's name and a trace", d)
		}
		origin := d.Related[0].Location
		if line := strings.Split(unsaved, "\n")[origin.Range.Start.Line]; origin.URI != fileURI(path) || !strings.Contains(line, ".Get(name)") {
			t.Errorf("the trace starts at %q in %s, want the cache read", line, origin.URI)
		}
		fixed := e.quickFix(path, unsaved, d)
		wantAll(t, fixed[len(saved):], "DeepCopy()")
		e.change(path, 3, fixed)
		if got := e.diagnostics(path, "informercopy", "compiler", "syntax"); len(got) != 1 {
			t.Errorf("after the quick fix there is %+v, want only the saved finding", got)
		}
		return
	}
	t.Error("the unsaved bug is not reported")
}

func TestNeovimWithThePrintedSettings(t *testing.T) {
	dir := fixtures(t)
	aliasgopls.path(t)
	_, settings, _ := strings.Cut(aliasgopls.buildLog.stdout, "in init.lua:")
	init := filepath.Join(t.TempDir(), "init.lua")
	write(t, init, settings)

	script := filepath.Join(checkout, "e2e/drivers/testdata/neovim.lua")
	got := in(dir, "nvim", "--headless", "--clean", "-n", "-u", init, "-l", script, exampleFile, unsavedBug).exits(t, 0)
	_, typed, _ := strings.Cut(got.stdout, "func (r *Roster) Rest")
	wantAll(t, typed, "DeepCopy()")
}
