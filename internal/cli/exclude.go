package cli

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/aliaslint/aliaslint/internal/report/source"
)

// globs are the patterns of -exclude. As in .gitignore, one with no slash
// before its end matches at any depth, and one that matches a folder covers
// all that is in it.
type globs struct {
	dir      string // where they start
	patterns []string
}

func (g *globs) add(glob string) error {
	glob = filepath.ToSlash(glob)
	if tree, ok := strings.CutSuffix(glob, "/..."); ok {
		glob = tree + "/**"
	}
	if glob == "" || !doublestar.ValidatePattern(glob) {
		return errors.New("not a valid glob")
	}
	if !strings.Contains(strings.TrimSuffix(glob, "/"), "/") {
		glob = "**/" + glob
	}
	g.patterns = append(g.patterns, path.Clean(glob), path.Join(glob, "**"))
	return nil
}

// match takes the file's absolute path.
func (g globs) match(file string) bool {
	return slices.ContainsFunc(g.patterns, func(glob string) bool {
		if filepath.IsAbs(glob) {
			return doublestar.MatchUnvalidated(glob, filepath.ToSlash(file))
		}
		return doublestar.MatchUnvalidated(glob, source.Relative(g.dir, file))
	})
}
