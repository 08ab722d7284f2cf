//go:build unix

package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

const buggy = "package toy\n\nfunc a() {\n\tfixable()\n}\n"

// toyCommand is aliaslint in a module with one finding, in a.go.
func toyCommand(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("aliaslint", args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(cmd.Environ(), "ALIASLINT_CACHE=off", "TERM=xterm", "NO_COLOR=")
	for _, files := range []map[string]string{toyModule, {"a.go": buggy}} {
		if err := writeFiles(cmd.Dir, files); err != nil {
			t.Fatal(err)
		}
	}
	return cmd
}

func TestTerminalOutput(t *testing.T) {
	for setting, want := range map[string]string{
		"NO_COLOR=":  "\x1b[1ma.go:4:2\x1b[0m: fixable is called \x1b[31m(calls)\x1b[0m\r\n    \x1b[2m4 |\x1b[0m \x1b[31mfixable()\x1b[0m\r\n",
		"NO_COLOR=1": "a.go:4:2: fixable is called (calls)\r\n    4 | fixable()\r\n",
		"TERM=dumb":  "a.go:4:2: fixable is called (calls)\r\n    toy.go:4:6: declared here\r\n",
	} {
		t.Run(setting, func(t *testing.T) {
			cmd := toyCommand(t)
			cmd.Env = append(cmd.Env, setting)
			terminal, err := pty.Start(cmd)
			if err != nil {
				t.Fatal(err)
			}
			defer terminal.Close()
			screen, _ := io.ReadAll(terminal) // Linux ends the stream with EIO
			if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
				t.Errorf("got %v, want exit status 1", err)
			}
			if !strings.Contains(string(screen), want) {
				t.Errorf("the terminal shows %q, want %q", screen, want)
			}
		})
	}
}

func TestInterruptChangesNoFile(t *testing.T) {
	// Reading the baseline from a pipe holds the command until the signal is sent.
	pipe := filepath.Join(t.TempDir(), "baseline")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := toyCommand(t, "-fix", "-baseline", pipe)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	baseline, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if _, err := baseline.WriteString(`{"version": 1, "findings": []}`); err != nil {
		t.Fatal(err)
	}
	baseline.Close()

	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || stderr.String() != "aliaslint: interrupted\n" {
		t.Errorf("got %v and %q, want exit status 2 and a note", err, stderr.String())
	}
	if content, _ := os.ReadFile(filepath.Join(cmd.Dir, "a.go")); string(content) != buggy {
		t.Errorf("a.go became %q", content)
	}
}
