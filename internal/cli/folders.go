package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/run/modules"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// moduleRoot is the nearest folder at or above dir with a go.mod, or else dir.
func moduleRoot(dir string) string {
	root, _ := modules.Root(dir)
	return cmp.Or(root, dir)
}

// repositoryRoot is the top of the git checkout. In a copy without one, it is the
// first of the folders that CI names, that the settings lie in, or that the
// command started in, which holds the working directory.
func (o options) repositoryRoot(started string) string {
	if root, ok := source.Nearest(o.dir, ".git"); ok {
		return root
	}
	for _, root := range []string{os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"), filepath.Dir(o.config), started} {
		if filepath.IsAbs(root) && source.Within(root, moduleRoot(o.dir)) {
			return root
		}
	}
	return moduleRoot(o.dir)
}
