package load

import (
	"cmp"
	"path/filepath"
	"regexp"
	"strings"
)

// Files are parsed under names that do not say where their module lies, such as
// «example.com/app»/lib/lib.go. So no position, in a fact, a finding or a
// message, ties a cached value to one checkout.
var rootName = regexp.MustCompile(`«[^«»]*»`)

// A home is the folder of a package, as a root and the way down from it.
type home struct {
	rootName, root, below string
}

func (l *listing) home() home {
	path := l.path()
	if path == l.ForTest+"_test" {
		path = l.ForTest
	}
	module, below := l.Module.Path, strings.TrimPrefix(path, l.Module.Path)
	if l.Standard {
		module, below = "std", "/"+path
	}
	root, ok := strings.CutSuffix(l.Dir, filepath.FromSlash(below))
	if !ok || module == "" {
		module, root, below = path+"/.", l.Dir, ""
	}
	return home{"«" + module + "»", root, filepath.FromSlash(below)}
}

// NameOf returns the name under which a file in p's folder is parsed.
func (p *Package) NameOf(file string) string {
	return p.home.rootName + p.home.below + string(filepath.Separator) + filepath.Base(file)
}

// NameOf returns the name under which a file is parsed, or its path if it is not.
func (g *Graph) NameOf(file string) string {
	for _, p := range g.Packages {
		if p.listing.Dir == filepath.Dir(file) {
			return p.NameOf(file)
		}
	}
	return file
}

// Locator returns a function that turns the names of files in a text back into paths.
func (g *Graph) Locator() func(text string) string {
	roots := map[string]string{}
	for _, p := range g.Packages {
		if len(p.Files) > 0 {
			roots[p.home.rootName] = p.home.root
		}
	}
	return func(text string) string {
		return rootName.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(roots[name], name) })
	}
}
