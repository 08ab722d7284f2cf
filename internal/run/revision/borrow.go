package revision

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/aliaslint/aliaslint/internal/report/source"
)

// What a revision needs and git does not hold is borrowed from the work tree, by
// a symbolic link. If that fails and it matters, loading the copy says so.

// borrowIgnored covers generated code, a vendor folder and a go.work.
func (c *Copy) borrowIgnored(ctx context.Context) error {
	names, err := git{dir: c.root}.list(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, name := range names {
		path := filepath.Join(c.root, name)
		switch base := filepath.Base(path); {
		case exists(c.inCopy(path)): // it is in the revision, or in a folder that is borrowed
		case base == "go.sum" || base == "go.work.sum": // the go command may write to these
			if content, err := os.ReadFile(path); err == nil {
				_ = os.WriteFile(c.inCopy(path), content, 0o600)
			}
		case base == "vendor" && !c.isUnchanged(filepath.Join(path, "..", "go.mod")):
		default:
			_ = os.Symlink(path, c.inCopy(path))
			if base == "go.work" {
				c.borrowOutside(path)
			}
		}
	}
	return err
}

// borrowVendored covers each vendor folder that has not changed, as writing it out
// would take longer than the analysis. It returns the names of the other files.
func (c *Copy) borrowVendored(ctx context.Context, root, commit string, names []string) []string {
	for _, name := range slices.Clone(names) {
		if name != "vendor/modules.txt" && !strings.HasSuffix(name, "/vendor/modules.txt") {
			continue
		}
		folder := strings.TrimSuffix(name, "modules.txt")
		_, err := git{dir: root}.run(ctx, "diff-index", "--quiet", commit, "--", ":(literal)"+folder)
		if err == nil && c.borrow(filepath.Join(root, folder)) {
			names = slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, folder) })
		}
	}
	return names
}

func (c *Copy) borrow(path string) (ok bool) {
	return os.MkdirAll(filepath.Dir(c.inCopy(path)), 0o700) == nil && os.Symlink(path, c.inCopy(path)) == nil
}

func (c *Copy) isUnchanged(file string) bool {
	now, _ := os.ReadFile(file)
	before, _ := os.ReadFile(c.inCopy(file))
	return bytes.Equal(before, now)
}

// borrowOutside covers the folders outside the repository that a go.mod or go.work names.
func (c *Copy) borrowOutside(moduleFile string) {
	for _, folder := range foldersNamedIn(c.inCopy(moduleFile)) {
		path := filepath.Join(filepath.Dir(moduleFile), folder)
		if !filepath.IsAbs(folder) && !source.Within(c.root, path) {
			c.borrow(path)
		}
	}
}

func foldersNamedIn(moduleFile string) (folders []string) {
	content, _ := os.ReadFile(moduleFile)
	var replaced []*modfile.Replace
	if module, err := modfile.Parse(moduleFile, content, nil); err == nil {
		replaced = module.Replace
	} else if work, err := modfile.ParseWork(moduleFile, content, nil); err == nil {
		replaced = work.Replace
		for _, use := range work.Use {
			folders = append(folders, use.Path)
		}
	}
	for _, replace := range replaced {
		if modfile.IsDirectoryPath(replace.New.Path) {
			folders = append(folders, replace.New.Path)
		}
	}
	return folders
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
