package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// output runs a program in dir. Its error is what the program complained of,
// on one line.
func output(ctx context.Context, dir, program string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	return outputOf(ctx, cmd)
}

// goCommand is output for the go command, in the query's module or workspace.
func (q Query) goCommand(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = q.Dir
	// A listing has a small heap and much garbage. The user's own GOGC comes later, and wins.
	cmd.Env = append([]string{"GOGC=400"}, cmd.Environ()...)
	if q.NoWorkspace {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	return outputOf(ctx, cmd)
}

func outputOf(ctx context.Context, cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		return stdout, nil
	case stderr.Len() > 0:
		return nil, errors.New(oneLine(stderr.String()))
	default:
		return nil, fmt.Errorf("running %s: %w", cmd.Args[0], err)
	}
}

func oneLine(message string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(message)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, " ")
}
