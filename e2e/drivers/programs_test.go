package drivers

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// checkout is the root of the repository, and scratch a folder that lasts for all tests.
var checkout, scratch string

// trimPaths lets builds from different folders share the build cache.
const trimPaths = "GOFLAGS=-trimpath -buildvcs=false -modcacherw"

func TestMain(m *testing.M) {
	var err error
	if checkout, err = filepath.Abs("../.."); err != nil {
		log.Fatal(err)
	}
	if scratch, err = os.MkdirTemp("", "aliaslint-drivers"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(scratch)
	for _, cache := range []string{"ALIASLINT_CACHE", "GOLANGCI_LINT_CACHE", "GOPLSCACHE", "PRE_COMMIT_HOME", "XDG_STATE_HOME"} {
		if err := os.Setenv(cache, filepath.Join(scratch, cache)); err != nil {
			log.Panic(err)
		}
	}
	m.Run()
}

// A command is a program to run, with additions to the environment.
type command struct {
	dir  string
	env  []string
	args []string
}

// A transcript is what a command did.
type transcript struct {
	stdout, stderr string
	status         int
}

func in(dir string, args ...string) command { return command{dir: dir, args: args} }

func (c command) with(env ...string) command {
	c.env = env
	return c
}

func (c command) run(wantStatus int) (transcript, error) {
	var stdout, stderr strings.Builder
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), c.env...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		return transcript{}, err
	}
	got := transcript{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	if got.status != wantStatus {
		return got, fmt.Errorf("%q: exit status %d, want %d\n%s%s", c.args, got.status, wantStatus, got.stdout, got.stderr)
	}
	return got, nil
}

// exits runs the command, and ends the test unless it exits with that status.
func (c command) exits(t *testing.T, status int) transcript {
	t.Helper()
	got, err := c.run(status)
	check(t, err)
	return got
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A program is built by the first test that asks for its path.
type program struct {
	name  string
	build func(path string) (transcript, error)

	once     sync.Once
	buildLog transcript
	err      error
}

func (p *program) ensure() (path string, err error) {
	path = filepath.Join(scratch, p.name)
	p.once.Do(func() { p.buildLog, p.err = p.build(path) })
	return path, p.err
}

func (p *program) path(t *testing.T) string {
	t.Helper()
	path, err := p.ensure()
	check(t, err)
	return path
}

var (
	aliaslint = &program{name: "aliaslint", build: func(path string) (transcript, error) {
		return in(checkout, "go", "build", "-o", path, "./cmd/aliaslint").with(trimPaths).run(0)
	}}
	golangci = &program{name: "golangci", build: func(path string) (transcript, error) {
		return in(filepath.Join(checkout, "e2e/golangci"), "go", "build", "-o", path, ".").run(0)
	}}
	aliasgopls = &program{name: "aliasgopls", build: func(path string) (transcript, error) {
		installer, err := aliaslint.ensure()
		if err != nil {
			return transcript{}, err
		}
		return in(scratch, installer, "gopls", "install", "-source", checkout, "-o", path).with(trimPaths).run(0)
	}}
)

// The bundled buggy controller, and the rules that report it in order.
const (
	examplePackage = "./example"
	exampleFile    = "example/controller.go"
)

var exampleRules = []string{"mergefrom", "writeback", "informercopy"}

// fixtures returns a copy of the fixture module that the test may change.
func fixtures(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, errors.Join(err, os.CopyFS(dir, os.DirFS(filepath.Join(checkout, "testdata")))))
	in(dir, "go", "mod", "download").exits(t, 0)
	return dir
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return string(content)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	check(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)))
}

func wantAll(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(output, part) {
			t.Errorf("%q is missing from:\n%s", part, output)
		}
	}
}

// fixedExample is the example as "aliaslint -fix" leaves it.
func fixedExample(t *testing.T) string {
	t.Helper()
	dir := fixtures(t)
	in(dir, aliaslint.path(t), "-fix", examplePackage).exits(t, 0)
	return read(t, dir, exampleFile)
}
