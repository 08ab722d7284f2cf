// Package load finds Go packages and type-checks them from source, without
// compiling anything.
package load

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/model"
)

// A Query names packages as the go command does.
type Query struct {
	Dir      string
	Patterns []string
	Tags     string
	Tests    bool
	// NoWorkspace ignores the go.work above Dir, for a module that it does not list.
	NoWorkspace bool
}

// ErrNoPackages says that the patterns are well formed, and match nothing.
var ErrNoPackages = errors.New("no packages match")

// A Graph is the answer to a Query. It has no cycles.
type Graph struct {
	Toolchain Toolchain
	Packages  []*Package // each after its imports and its Original

	builder *graphBuilder // knows the listed packages that are not in Packages
}

// A Package is a set of files that are type-checked together. With tests, one
// import path can have several.
type Package struct {
	Path    string
	Module  analysis.Module
	Files   []string // absolute; none if the package is missing
	Headers []string // the C headers beside them
	Imports []Import // sorted by spelling
	Problem string   // what the go command found wrong, if anything

	// Named is set if a pattern names the package. Each source file is in one
	// named package at most: the variant with tests stands for the plain one.
	Named bool

	// Original is set for a copy that differs from another package only in
	// importing the test variant of some dependency.
	Original *Package

	listing *listing
	home    home
}

// An Import is an edge of the graph.
type Import struct {
	Spelling string
	Package  *Package
}

// IsLocal reports whether p is the user's own code.
func (p *Package) IsLocal() bool { return model.IsLocal(&p.Module) }

// IsCommand reports whether the package is a main package.
func (p *Package) IsCommand() bool { return p.listing.Name == "main" }

// IsTestVariant reports whether p exists only for the tests of some package.
func (p *Package) IsTestVariant() bool { return p.listing.ForTest != "" }

// IsExternalTest reports whether p is the p_test package of another.
func (p *Package) IsExternalTest() bool { return p.Path == p.listing.ForTest+"_test" }

// List finds the packages that q names and all that they import.
func List(ctx context.Context, q Query) (*Graph, error) {
	toolchain, err := findToolchain(ctx, q)
	if err != nil {
		return nil, err
	}
	listings, err := goList(ctx, q)
	if err != nil {
		return nil, err
	}
	b := graphBuilder{listings: map[string]*listing{}, built: map[string]*Package{}}
	named := map[string]*listing{}
	for _, l := range listings {
		if l.isUnmatchedPattern() {
			return nil, fmt.Errorf("no packages match %s: %s", l.ImportPath, oneLine(l.Error.Err))
		}
		b.listings[l.ImportPath] = l
		if !l.DepOnly && !l.isTestMain() && (named[l.path()] == nil || l.ForTest != "") {
			named[l.path()] = l
		}
	}
	if len(named) == 0 {
		return nil, fmt.Errorf("%w %s", ErrNoPackages, strings.Join(q.Patterns, " "))
	}
	for _, path := range slices.Sorted(maps.Keys(named)) {
		b.build(named[path].ImportPath).Named = true
	}
	return &Graph{Toolchain: toolchain, Packages: b.order, builder: &b}, nil
}

type graphBuilder struct {
	listings map[string]*listing
	built    map[string]*Package // nil while a package's imports are being built
	order    []*Package
}

// build returns nil for an import that closes a cycle or, like "C", is no package.
func (b *graphBuilder) build(id string) *Package {
	l := b.listings[id]
	if p, seen := b.built[id]; seen || l == nil {
		return p
	}
	b.built[id] = nil
	p := &Package{
		Path:    l.path(),
		Module:  l.Module,
		Files:   inDir(l.Dir, slices.Concat(l.GoFiles, l.CgoFiles)),
		Headers: inDir(l.Dir, l.HFiles),
		Problem: oneLine(l.Error.Err),
		listing: l,
		home:    l.home(),
	}
	ids := l.importIDs()
	for _, spelling := range slices.Sorted(maps.Keys(ids)) {
		if imported := b.build(ids[spelling]); imported != nil {
			p.Imports = append(p.Imports, Import{spelling, imported})
		}
	}
	if l.DepOnly && l.ForTest != "" {
		p.Original = b.build(p.Path)
	}
	b.built[id] = p
	b.order = append(b.order, p)
	return p
}

func inDir(dir string, names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(dir, name)
	}
	return paths
}
