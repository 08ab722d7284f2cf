// Package gocommand runs the go command.
package gocommand

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// Run returns what the go command prints in dir, with env added to the
// environment. The error holds the command's own message.
func Run(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, stderr.String())
	}
	return strings.TrimSpace(string(stdout)), nil
}

// Env returns one of the go command's settings, as it is in dir.
func Env(ctx context.Context, dir, name string) (string, error) {
	return Run(ctx, dir, nil, "env", name)
}
