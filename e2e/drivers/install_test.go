package drivers

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

var release = module.Version{Path: "github.com/aliaslint/aliaslint", Version: "v0.1.0"}

func findsTheExampleBugs(t *testing.T, program string) {
	t.Helper()
	wantAll(t, in(fixtures(t), program, examplePackage).exits(t, 1).stdout, exampleRules...)
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	return strings.TrimSpace(in(checkout, "go", "env", name).exits(t, 0).stdout)
}

// publish makes the working tree the one release of a module proxy on disk.
func publish(t *testing.T) (proxy string) {
	t.Helper()
	proxy = t.TempDir()
	var archive strings.Builder
	check(t, zip.CreateFromDir(&archive, release, checkout))
	for name, content := range map[string]string{
		"list":                    release.Version,
		release.Version + ".info": `{"Version": "` + release.Version + `"}`,
		release.Version + ".mod":  read(t, checkout, "go.mod"),
		release.Version + ".zip":  archive.String(),
	} {
		write(t, filepath.Join(proxy, release.Path, "@v", name), content)
	}
	return fileURI(proxy)
}

// fromOwnProxy is an environment in which the working tree is a published module.
func fromOwnProxy(t *testing.T) []string {
	t.Helper()
	return []string{
		"GOPROXY=" + publish(t) + "," + fileURI(filepath.Join(goEnv(t, "GOMODCACHE"), "cache/download")),
		"GOSUMDB=off", "GOMODCACHE=" + t.TempDir(), trimPaths,
	}
}

func TestInstallFromAModuleZip(t *testing.T) {
	// The other modules come from the user's cache, which these two steps fill.
	// The made-up release goes into a cache of its own.
	in(checkout, "go", "mod", "download").exits(t, 0)
	aliasgopls.path(t)
	bin := t.TempDir()
	env := append(fromOwnProxy(t), "GOBIN="+bin)
	in(bin, "go", "install", release.Path+"/cmd/aliaslint@"+release.Version).with(env...).exits(t, 0)
	installed := filepath.Join(bin, "aliaslint")
	wantAll(t, in(bin, installed, "-version").exits(t, 0).stdout, release.Version)
	findsTheExampleBugs(t, installed)

	gopls := filepath.Join(bin, "aliasgopls")
	wantAll(t, in(bin, installed, "gopls", "install").with(env...).exits(t, 0).stdout, gopls, "go.alternateTools")
	project := t.TempDir()
	write(t, filepath.Join(project, "go.mod"), "module project\n\ngo 1.26\n")
	write(t, filepath.Join(project, "a.go"), "package project\n\n//aliaslint:ignore\n")
	wantAll(t, in(project, gopls, "check", "a.go").exits(t, 0).stdout, "needs a rule and a reason")
}

// repository commits the working tree to a new git repository, and returns its URL.
func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	env := []string{"GIT_DIR=" + dir, "GIT_WORK_TREE=" + checkout, "GIT_CONFIG_GLOBAL=/dev/null"}
	in(dir, "git", "init", "--bare").exits(t, 0)
	in(checkout, "git", "add", "--all").with(env...).exits(t, 0)
	in(checkout, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Release").with(env...).exits(t, 0)
	in(checkout, "git", "tag", release.Version).with(env...).exits(t, 0)
	return fileURI(dir)
}

func TestGoGetTool(t *testing.T) {
	in(checkout, "go", "mod", "download").exits(t, 0)
	project := t.TempDir()
	write(t, filepath.Join(project, "go.mod"), "module project\n\ngo 1.26\n")
	env := fromOwnProxy(t)
	in(project, "go", "get", "-tool", release.Path+"/cmd/aliaslint@"+release.Version).with(env...).exits(t, 0)
	wantAll(t, in(project, "go", "tool").with(env...).exits(t, 0).stdout, release.Path+"/cmd/aliaslint")
}

func TestCheckoutAsATool(t *testing.T) {
	project := t.TempDir()
	write(t, filepath.Join(project, "go.mod"), "module project\n\ngo 1.26\n")
	write(t, filepath.Join(project, "a.go"), "package project\n\n//aliaslint:ignore\n")
	in(project, "go", "mod", "edit", "-require", release.Path+"@v0.0.0", "-replace", release.Path+"="+checkout, "-tool", release.Path+"/cmd/aliaslint").exits(t, 0)
	in(project, "go", "mod", "tidy").exits(t, 0)
	wantAll(t, in(project, "go", "tool", "aliaslint", "./...").exits(t, 1).stdout, "needs a rule and a reason")
}

func TestInstallFromAClone(t *testing.T) {
	clone, bin := t.TempDir(), t.TempDir()
	in(clone, "git", "clone", repository(t), ".").exits(t, 0)
	in(clone, "go", "install", "./cmd/aliaslint").with("GOBIN="+bin, trimPaths).exits(t, 0)
	findsTheExampleBugs(t, filepath.Join(bin, "aliaslint"))
}
