package driver

import (
	"crypto/sha256"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/cache"
	"github.com/aliaslint/aliaslint/internal/run/load"
)

// A unit is a package with what the run knows about it.
type unit struct {
	*load.Package
	imports units // in the order of Package.Imports

	// summariser is the unit whose facts describe this one: usually itself, and
	// nil if the engine does not read the package.
	summariser *unit

	// thirdParty is set if neither the package nor any beneath it is the user's.
	thirdParty bool

	reports bool // the rules run on it
	link    engine.Link
	linked  map[string]*unit // by path, the units whose facts a second pass sees besides those of the first

	digests map[string]digest // by the name of a file
	key     cache.Key

	task         task
	imported     bool // some task needs the declarations
	consulted    bool // or the facts
	declarations load.Declarations
	outcome      *outcome
}

type digest = [sha256.Size]byte

// A task is the work that remains to be done on a unit.
type task int

const (
	nothing task = iota
	declare      // type-check without function bodies
	analyse      // type-check in full and run analyzers
)

// An outcome is what analysing a unit leaves behind, in memory and on disk.
type outcome struct {
	Facts       facts
	Findings    []finding.Finding
	Gaps        []finding.Gap
	Remarks     []finding.Remark
	Failure     string
	CacheReads  int
	ClientCalls int

	Contribution *engine.Contribution

	// LostFacts says why facts are missing for well-typed code, here or in a
	// dependency. It is passed up, as only named packages report failures.
	LostFacts string
	// Skipped names the functions without a summary, and is passed up likewise.
	Skipped []finding.Failure
}

// units are kept in an order where each follows those it depends on.
type units []*unit

func newUnits(packages []*load.Package, links bool) units {
	all := make(units, len(packages))
	unitOf := make(map[*load.Package]*unit, len(packages))
	for i, p := range packages {
		u := &unit{Package: p, thirdParty: !p.Named && !p.IsLocal() && !p.IsTestVariant()}
		u.reports, u.link.Follows = p.Named, links && p.IsLocal()
		var importPaths []string
		for _, imp := range p.Imports {
			imported := unitOf[imp.Package]
			u.imports = append(u.imports, imported)
			u.thirdParty = u.thirdParty && imported.thirdParty
			importPaths = append(importPaths, imported.Path)
		}
		switch {
		case p.Original != nil:
			u.summariser = unitOf[p.Original].summariser
		case model.NeedsSummaries(p.Path, importPaths, p.IsLocal()):
			u.summariser = u
		}
		all[i], unitOf[p] = u, u
	}
	return all
}

func (us units) where(keep func(*unit) bool) units {
	return slices.DeleteFunc(slices.Clone(us), func(u *unit) bool { return !keep(u) })
}

func (us units) pending() units {
	return us.where(func(u *unit) bool { return u.task != nothing })
}
