package source

import "path/filepath"

// Relative names an absolute path from dir, with forward slashes. A path on
// another Windows volume stays absolute.
func Relative(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
