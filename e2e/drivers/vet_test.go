package drivers

import "testing"

func TestGoVetReportsAndGoFixFixes(t *testing.T) {
	dir := fixtures(t)
	vet := in(dir, "go", "vet", "-vettool="+aliaslint.path(t), examplePackage)
	wantAll(t, vet.exits(t, 1).stderr, exampleFile, "fix: ")

	in(dir, "go", "fix", "-fixtool="+aliaslint.path(t), examplePackage).exits(t, 0)
	if got, want := read(t, dir, exampleFile), fixedExample(t); got != want {
		t.Errorf("go fix gives\n%s\nwant what the command gives:\n%s", got, want)
	}
	vet.exits(t, 0)
}
