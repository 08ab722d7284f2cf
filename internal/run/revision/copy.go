package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/source"
)

// A Copy holds the files of a revision in a temporary folder, each under its whole
// path, so that a relative path which leaves the repository has somewhere to lead.
type Copy struct {
	Revision
	temp           string
	earlier, later map[string]string // renamed files, as paths in the copy
}

// Copy writes the revision out, and learns which of the files, which are Go files
// of the work tree, had another name in it. Call Remove when done.
func (r Revision) Copy(ctx context.Context, files []string) (*Copy, error) {
	temp, err := os.MkdirTemp("", "aliaslint-revision-")
	if err != nil {
		return nil, err
	}
	c := &Copy{Revision: r, temp: temp, earlier: map[string]string{}, later: map[string]string{}}
	if err := c.fill(ctx, files); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.temp) }

// Dir is the working directory's place in the copy.
func (c *Copy) Dir() string { return c.inCopy(c.real) }

// Earlier returns the path in the copy of a file of the work tree.
func (c *Copy) Earlier(file string) string {
	file = filepath.Join(c.Dir(), source.Relative(c.dir, file))
	if renamed, ok := c.earlier[file]; ok {
		return renamed
	}
	return file
}

// Later is the reverse of Earlier.
func (c *Copy) Later(file string) string {
	if renamed, ok := c.later[file]; ok {
		file = renamed
	}
	return filepath.Join(c.dir, source.Relative(c.Dir(), file))
}

func (c *Copy) inCopy(path string) string {
	return filepath.Join(c.temp, "tree", strings.TrimPrefix(path, filepath.VolumeName(path)))
}

func (c *Copy) fill(ctx context.Context, files []string) error {
	index := filepath.Join(c.temp, "index")
	if err := c.checkOut(ctx, git{dir: c.root, index: index}, c.commit); err != nil {
		return err
	}
	if err := c.borrowIgnored(ctx); err != nil {
		return err
	}
	return c.findRenames(ctx, index, files)
}

func (c *Copy) checkOut(ctx context.Context, repository git, commit string) error {
	if _, err := repository.run(ctx, "read-tree", commit); err != nil {
		return err
	}
	entries, err := repository.list(ctx, "ls-files", "-z", "--stage")
	if err != nil {
		return err
	}
	var names []string
	for i, entry := range entries {
		info, name, _ := strings.Cut(entry, "\t")
		if object, isSubmodule := strings.CutPrefix(info, "160000 "); isSubmodule {
			// One that is not initialised is left out, as it is empty in the work tree.
			submodule := git{dir: filepath.Join(repository.dir, name), index: fmt.Sprint(repository.index, "-", i)}
			_ = c.checkOut(ctx, submodule, strings.Fields(object)[0])
		} else {
			names = append(names, name)
		}
	}
	names = c.borrowVendored(ctx, repository.dir, commit, names)
	repository.input = names
	if _, err := repository.run(ctx, "checkout-index", "--force", "--prefix="+filepath.ToSlash(c.inCopy(repository.dir))+"/", "-z", "--stdin"); err != nil {
		return err
	}
	for _, name := range names {
		if base := filepath.Base(name); base == "go.mod" || base == "go.work" {
			c.borrowOutside(filepath.Join(repository.dir, name))
		}
	}
	return nil
}

// findRenames adds the new files to the temporary index, so that git also sees a
// rename that was never staged.
func (c *Copy) findRenames(ctx context.Context, index string, files []string) error {
	root := c.inCopy(c.root)
	var added []string
	for _, file := range files {
		if !exists(c.Earlier(file)) && source.Within(root, c.Earlier(file)) {
			// An entry without timestamps is read from the work tree, so any object will do.
			added = append(added, "100644 "+c.commit+"\t"+source.Relative(root, c.Earlier(file)))
		}
	}
	if len(added) == 0 {
		return nil
	}
	if _, err := (git{dir: c.root, index: index, input: added}).run(ctx, "update-index", "--replace", "-z", "--index-info"); err != nil {
		return err
	}
	fields, err := git{dir: c.root, index: index}.list(ctx, "diff-index", "-z", "--name-status", "-M", "-l0", "--diff-filter=R", c.commit, "--", "*.go")
	for rename := range slices.Chunk(fields, 3) {
		from, to := filepath.Join(root, rename[1]), filepath.Join(root, rename[2])
		c.earlier[to], c.later[from] = from, to
	}
	return err
}
