package rewrite

import (
	"errors"
	"os"
	"path/filepath"
)

// checkOwned rejects a file that is a copy of someone else's module. Generated
// files need no check: their findings carry no edits.
func checkOwned(path, moduleCache string) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	cache, _ := os.Stat(moduleCache) // no folder is the same file as one that is missing
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, cache) {
			return errors.New("the file is in the module cache")
		}
		if _, err := os.Stat(filepath.Join(dir, "modules.txt")); err == nil && filepath.Base(dir) == "vendor" {
			return errors.New("the file is vendored")
		}
	}
	return nil
}
