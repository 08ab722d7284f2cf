package metamorphic

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// addBlankImports has each package import every other one that it can. Of two
// packages only one can import the other, so odd rounds take them in reverse.
func addBlankImports(v *variant, random *rand.Rand, round int) {
	packages := slices.Clone(v.source.packages)
	random.Shuffle(len(packages), func(i, j int) { packages[i], packages[j] = packages[j], packages[i] })
	if round%2 == 1 {
		slices.Reverse(packages)
	}
	graph := importGraph{}
	for _, pkg := range packages {
		for _, imported := range pkg.Types.Imports() {
			graph[pkg.Types.Path()] = append(graph[pkg.Types.Path()], imported.Path())
		}
	}
	for _, importer := range packages {
		from, f := importer.Types.Path(), importer.mainFile()
		for _, imported := range packages {
			to := imported.Types.Path()
			if imported.isImportable() && !slices.Contains(graph[from], to) && !graph.leads(to, from, map[string]bool{}) {
				graph[from] = append(graph[from], to)
				v.imports[f] = append(v.imports[f], importSpec{"_", to})
			}
		}
	}
}

func (p *fixturePackage) isImportable() bool {
	return p.Types.Name() != "main" && !p.mainFile().isTest() && !isInternal(p.Types.Path())
}

func isInternal(importPath string) bool {
	return slices.Contains(strings.Split(importPath, "/"), "internal")
}

// An importGraph holds the direct imports of each package, by path.
type importGraph map[string][]string

func (g importGraph) leads(from, to string, seen map[string]bool) bool {
	if from == to {
		return true
	}
	if seen[from] {
		return false
	}
	seen[from] = true
	return slices.ContainsFunc(g[from], func(next string) bool { return g.leads(next, to, seen) })
}
