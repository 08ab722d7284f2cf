package load

import "slices"

// Coverage says what a graph holds of the user's code, and what it lacks.
type Coverage struct {
	Files   []string  // of the named packages; absolute and sorted
	Missing []Missing // in the order of the graph
}

// A Missing package is imported beneath the named ones, and has no source.
type Missing struct {
	Path, Importer, Problem string
}

// Merge adds the coverage of other packages.
func (c *Coverage) Merge(other Coverage) {
	c.Files = slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Files, other.Files))))
	c.Missing = append(c.Missing, other.Missing...)
}

// Has reports whether a file is in one of the named packages.
func (c Coverage) Has(file string) bool {
	_, found := slices.BinarySearch(c.Files, file)
	return found
}

// Coverage leaves out a missing package that a named one imports: that is an error of the importer.
func (g *Graph) Coverage() Coverage {
	var c Coverage
	noted := map[*Package]bool{}
	for _, p := range g.Packages {
		if p.Named {
			c.Files = append(c.Files, p.Files...)
			for _, imp := range p.Imports {
				noted[imp.Package] = true
			}
		}
	}
	slices.Sort(c.Files)
	for _, p := range g.Packages {
		for _, imp := range p.Imports {
			if lost := imp.Package; len(lost.Files) == 0 && lost.Problem != "" && !noted[lost] {
				noted[lost] = true
				c.Missing = append(c.Missing, Missing{lost.Path, p.Path, lost.Problem})
			}
		}
	}
	return c
}
