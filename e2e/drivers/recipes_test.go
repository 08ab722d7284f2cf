package drivers

import (
	"path/filepath"
	"strings"
	"testing"
)

// recipe returns the YAML block of docs/ci.md whose first line is a comment with this file name.
func recipe(t *testing.T, name string) string {
	t.Helper()
	_, rest, found := strings.Cut(read(t, checkout, "docs/ci.md"), "```yaml\n# "+name+"\n")
	if !found {
		t.Fatalf("docs/ci.md has no recipe for %s", name)
	}
	block, _, _ := strings.Cut(rest, "```")
	return block
}

func TestWorkflowsPassActionlint(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".github/workflows/aliaslint.yml", ".github/workflows/aliaslint-sarif.yml"} {
		write(t, filepath.Join(dir, name), recipe(t, name))
		in(dir, "actionlint", name).exits(t, 0)
	}
}

func TestPreCommitHook(t *testing.T) {
	const name = ".pre-commit-config.yaml"
	dir := fixtures(t)
	config := strings.NewReplacer("ALIASLINT_GIT_URL", repository(t), "COMMIT_OR_TAG", release.Version).Replace(recipe(t, name))
	write(t, filepath.Join(dir, name), config)
	in(dir, "git", "init").exits(t, 0)
	in(dir, "git", "add", "--all").exits(t, 0)

	// Pre-commit builds with a GOPATH of its own, and would download every module again.
	got := in(dir, "pre-commit", "run", "--files", exampleFile).with("GOMODCACHE="+goEnv(t, "GOMODCACHE"), trimPaths).exits(t, 1)
	wantAll(t, got.stdout, exampleFile+":", "(informercopy)")
}
