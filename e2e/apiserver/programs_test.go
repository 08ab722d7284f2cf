package apiserver

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

const (
	controllersPackage = "./testdata/controllers"
	findingsRemain     = 1 // an exit status of aliaslint
)

// Each program is built once, when a test first needs it.
var (
	aliaslint        = sync.OnceValues(func() (string, error) { return build("../..", "./cmd/aliaslint", "aliaslint") })
	buggyControllers = sync.OnceValues(func() (string, error) { return build(".", controllersPackage, "buggy") })
	fixedControllers = sync.OnceValues(buildFixedControllers)
)

// fixedModule is the folder of the copy of this module that aliaslint edits.
func fixedModule() string { return filepath.Join(scratch, "module") }

func buildFixedControllers() (string, error) {
	linter, err := aliaslint()
	if err != nil {
		return "", err
	}
	module := fixedModule()
	if err := os.CopyFS(module, os.DirFS(".")); err != nil {
		return "", err
	}
	// A finding that remains fails its own scenario and TestFindings, not the others.
	cmd := lintCommand(linter, module, "-fix", "-unsafe-fixes")
	if out, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != findingsRemain {
		return "", fmt.Errorf("aliaslint -fix: %w\n%s", err, out)
	}
	return build(module, controllersPackage, "fixed")
}

func build(module, pkg, name string) (string, error) {
	program := filepath.Join(scratch, name)
	if out, err := exec.Command("go", "build", "-C", module, "-o", program, pkg).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, out)
	}
	return program, nil
}

func lintCommand(linter, module string, flags ...string) *exec.Cmd {
	cmd := exec.Command(linter, append(flags, "-rules", "+sharedmap,+stalesave,+wrongsave,+lostwrite", controllersPackage)...)
	cmd.Dir = module
	cmd.Env = append(os.Environ(), "ALIASLINT_CACHE="+filepath.Join(scratch, "cache"))
	return cmd
}

// need returns the path of a program, or ends the test if it cannot be built.
func need(t *testing.T, program func() (string, error)) string {
	t.Helper()
	path, err := program()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
