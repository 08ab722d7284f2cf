// Package revision makes a copy of an earlier git revision that the go command
// can load. It changes nothing in the repository.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Revision is a commit of the repository that holds a working directory.
type Revision struct {
	dir    string // as the user spells it
	real   string // without symbolic links, as git spells it
	root   string // of the work tree; likewise
	commit string
}

// Resolve finds the commit that git knows by name in dir. Its errors say what to do.
func Resolve(ctx context.Context, dir, name string) (Revision, error) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return Revision{}, err
	}
	repository := git{dir: resolved}
	up, err := repository.run(ctx, "rev-parse", "--show-cdup")
	if err != nil {
		return Revision{}, fmt.Errorf("it needs git, and a checkout with its history: %w", err)
	}
	commit, err := repository.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err == nil {
		return Revision{dir: dir, real: resolved, root: filepath.Join(resolved, up), commit: commit}, nil
	}
	if shallow, _ := repository.run(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return Revision{}, fmt.Errorf("this shallow clone has no revision %q: fetch it, as with git fetch --unshallow; "+
			"in CI, set fetch-depth: 0 (GitHub) or GIT_DEPTH: 0 (GitLab)", name)
	}
	return Revision{}, fmt.Errorf("unknown revision %q: name one commit, branch or tag (git branch --all lists some), or bring it here with git fetch", name)
}

// git runs commands in a folder.
type git struct {
	dir   string
	index string   // if set, a file that stands in for the user's index
	input []string // items for -z
}

// ownIndex keeps the user's settings from giving a temporary index any effect on
// the repository, or leaving files out of it.
var ownIndex = []string{
	"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.fsmonitor=false",
	"-c", "core.ignoreStat=false", "-c", "core.hooksPath=" + os.DevNull,
}

func (g git) run(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git")
	cmd.Dir, cmd.Stdin = g.dir, strings.NewReader(strings.Join(g.input, "\x00"))
	cmd.Env = cmd.Environ()
	if os.Getenv("GIT_WORK_TREE") == "" {
		// A hook's GIT_DIR would make git take any folder for the top of the work tree.
		cmd.Env = slices.DeleteFunc(cmd.Env, func(variable string) bool { return strings.HasPrefix(variable, "GIT_DIR=") })
	}
	if g.index != "" {
		cmd.Args = append(cmd.Args, ownIndex...)
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+g.index, "GIT_LFS_SKIP_SMUDGE=1")
	}
	cmd.Args = append(cmd.Args, args...)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// list runs a command that ends each item with a NUL.
func (g git) list(ctx context.Context, args ...string) ([]string, error) {
	out, err := g.run(ctx, args...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}
