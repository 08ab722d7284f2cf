package load

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
)

// AddProgram adds the packages of each of the user's modules that has a named one, as
// they are without their tests. So what is linked does not depend on the patterns.
func (g *Graph) AddProgram(ctx context.Context, q Query) error {
	b, modules := g.builder, map[string]bool{}
	for _, p := range g.Packages {
		if p.Named && p.Module.Main && p.Module.Dir != "" {
			modules[p.Module.Dir] = true
		}
	}
	rest := q
	rest.Tests, rest.Patterns = false, nil
	for _, dir := range slices.Sorted(maps.Keys(modules)) {
		if !q.covers(dir) {
			rest.Patterns = append(rest.Patterns, filepath.Join(dir, "..."))
		}
	}
	if rest.Patterns != nil {
		listings, err := goList(ctx, rest)
		if err != nil {
			return err
		}
		for _, l := range listings {
			if b.listings[l.ImportPath] == nil && !l.isUnmatchedPattern() {
				b.listings[l.ImportPath] = l
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(b.listings)) {
		if l := b.listings[id]; modules[l.Module.Dir] && l.ForTest == "" && !l.isTestMain() && len(l.GoFiles)+len(l.CgoFiles) > 0 {
			b.build(id)
		}
	}
	g.Packages = b.order
	return nil
}

// covers reports whether the query is plainly for all of the module in dir.
func (q Query) covers(dir string) bool {
	from, err := filepath.Abs(q.Dir)
	return err == nil && from == dir && slices.Contains(q.Patterns, "./...")
}
