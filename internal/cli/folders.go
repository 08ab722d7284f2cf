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
// first of the guesses, or else the folder of the settings, that holds the module.
func (o options) repositoryRoot(guesses ...string) string {
	if root, ok := source.Nearest(o.dir, ".git"); ok {
		return root
	}
	for _, root := range append(guesses, filepath.Dir(o.config)) {
		if filepath.IsAbs(root) && source.Within(root, moduleRoot(o.dir)) {
			return root
		}
	}
	return moduleRoot(o.dir)
}
