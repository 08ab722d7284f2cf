//go:build unix

package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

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

// onTerminal returns what a command with findings shows.
func onTerminal(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	terminal, err := pty.Start(cmd)
	check(t, err)
	defer terminal.Close()
	screen, _ := io.ReadAll(terminal) // Linux ends the stream with EIO
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want exit status 1", err)
	}
	return string(screen)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTerminalShowsACauseOnce(t *testing.T) {
	cmd := toyCommand(t)
	cmd.Env = append(cmd.Env, "NO_COLOR=1")
	check(t, writeFiles(cmd.Dir, map[string]string{"a.go": "package toy\n\nfunc a() {\n\thopeless()\n\thopeless()\n}\n"}))
	const want = `a.go:4:2: hopeless is called (calls)
    4 | hopeless()
    toy.go:5:6: declared here
    the same cause is behind 1 more statement:
      a.go:5:2: hopeless()
    fix: call fine
`
	if screen := strings.ReplaceAll(onTerminal(t, cmd), "\r\n", "\n"); !strings.HasSuffix(screen, want) {
		t.Errorf("the terminal shows\n%swant\n%s", screen, want)
	}
}

// Root can give the file to anyone, and others to one of their own groups.
func TestFixKeepsTheOwner(t *testing.T) {
	groups, err := os.Getgroups()
	check(t, err)
	user, group := os.Getuid(), slices.Max(append(groups, os.Getgid()))
	if user == 0 {
		user, group = 4321, 4321
	}
	cmd := toyCommand(t, "-fix")
	file := filepath.Join(cmd.Dir, "a.go")
	check(t, os.Chown(file, user, group))
	check(t, cmd.Run())
	info, err := os.Stat(file)
	check(t, err)
	if owner := info.Sys().(*syscall.Stat_t); int(owner.Uid) != user || int(owner.Gid) != group {
		t.Errorf("the file belongs to %d:%d, want %d:%d", owner.Uid, owner.Gid, user, group)
	}
}

func TestInterruptEndsAnAnalysisAndNamesTheChangedFiles(t *testing.T) {
	cmd := toyCommand(t, "-fix")
	check(t, writeFiles(cmd.Dir, map[string]string{"a.go": "package toy\n\nfunc hang() {}\n\nfunc a() { stalls() }\n\nfunc stalls() {}\n"}))
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	check(t, cmd.Start())
	_, err = bufio.NewReader(stdout).ReadString('\n') // the rule says when it hangs
	check(t, err)

	start := time.Now()
	check(t, cmd.Process.Signal(os.Interrupt))
	err = cmd.Wait()
	if took := time.Since(start); took > 5*time.Second { // generous, for a busy machine and the race detector
		t.Errorf("it went on for %v", took)
	}
	const want = "aliaslint: a.go was already changed, and may not have been checked since\naliaslint: interrupted\n"
	if cmd.ProcessState.ExitCode() != 2 || stderr.String() != want {
		t.Errorf("got %v and %q, want exit status 2 and %q", err, stderr.String(), want)
	}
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
			screen := onTerminal(t, cmd)
			if !strings.Contains(screen, want) {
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
