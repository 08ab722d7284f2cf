// Package modules finds the Go modules of a repository, and says how to load them.
package modules

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/run/gocommand"
)

// Root returns the nearest folder at or above dir with a go.mod.
func Root(dir string) (root string, ok bool) { return source.Nearest(dir, "go.mod") }

// Below returns the folders at or below dir that have a go.mod.
func Below(dir string) ([]string, error) {
	var roots []string
	err := Walk(dir, func(folder string) bool {
		if isRoot(folder) {
			roots = append(roots, folder)
		}
		return true
	})
	return roots, err
}

// Walk visits dir and the folders below it that may hold the user's packages, as
// long as visit returns true for their parent.
func Walk(dir string, visit func(folder string) bool) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name != "." && isPassedOver(entry.Name()) || !visit(filepath.Join(dir, name)) {
			return fs.SkipDir
		}
		return nil
	})
}

func isPassedOver(folder string) bool {
	return strings.HasPrefix(folder, ".") || strings.HasPrefix(folder, "_") || folder == "testdata" || folder == "vendor" || folder == "node_modules"
}

func isRoot(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, "go.mod"))
	return err == nil
}

// A Batch is what one go command can load: packages of a module, or of the
// modules of a workspace.
type Batch struct {
	Dir         string
	Patterns    []string
	NoWorkspace bool
}

// Batches covers the packages at and below each folder, as far as its module goes.
func Batches(ctx context.Context, folders []string) []Batch {
	var batches []Batch
	ofWorkspace := map[string]int{}
	for _, folder := range folders {
		workspace, isMember := workspaceOf(ctx, folder)
		if i, ok := ofWorkspace[workspace]; ok && isMember {
			batches[i].Patterns = append(batches[i].Patterns, "./"+source.Relative(batches[i].Dir, folder)+"/...")
			continue
		}
		if isMember {
			ofWorkspace[workspace] = len(batches)
		}
		batches = append(batches, Batch{Dir: folder, Patterns: []string{"./..."}, NoWorkspace: workspace != "" && !isMember})
	}
	return batches
}

// workspaceOf returns the go.work that applies in a folder, if any, and whether it
// lists the folder's module. It leaves errors for the go command to report.
func workspaceOf(ctx context.Context, folder string) (path string, isMember bool) {
	path, _ = gocommand.Env(ctx, folder, "GOWORK")
	content, err := os.ReadFile(path)
	if err != nil {
		return "", false
	}
	work, err := modfile.ParseWork(path, content, nil)
	if err != nil {
		return "", false
	}
	root, _ := Root(folder)
	module, _ := os.Stat(root)
	return path, slices.ContainsFunc(work.Use, func(use *modfile.Use) bool {
		used, err := os.Stat(source.Absolute(filepath.Dir(path), use.Path))
		return err == nil && os.SameFile(used, module)
	})
}
