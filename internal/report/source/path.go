package source

import (
	"os"
	"path/filepath"
)

// Relative names an absolute path from dir, with forward slashes. A path on
// another Windows volume stays absolute.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Absolute undoes Relative.
func Absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Within reports whether path is dir or lies below it.
func Within(dir, path string) bool { return filepath.IsLocal(Relative(dir, path)) }

// Nearest returns the first folder at or above dir that has one of the names in it.
func Nearest(dir string, names ...string) (folder string, ok bool) {
	for folder = dir; ; folder = filepath.Dir(folder) {
		for _, name := range names {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				return folder, true
			}
		}
		if folder == filepath.Dir(folder) {
			return "", false
		}
	}
}
