package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
)

// A Package is the fact about a package. It reaches the direct importers alone.
type Package struct {
	// Funcs holds the functions, and the methods of the types that have no exported name.
	Funcs        Funcs
	Implementers []Implementer
	// StatusKinds names the types whose status it, or a package below it, saves by the subresource.
	StatusKinds []string
}

// Methods is the fact about a named type. Every driver passes such a fact on to
// indirect importers, which can call the methods too.
type Methods struct{ Funcs Funcs }

// Ruled is the fact about a type that has a marker by which the server checks or fills in a value.
type Ruled struct{}

// AFact marks Ruled as an analysis.Fact.
func (*Ruled) AFact() {}

// AFact marks Package as an analysis.Fact.
func (*Package) AFact() {}

// AFact marks Methods as an analysis.Fact.
func (*Methods) AFact() {}

func (p *Package) String() string { return fmt.Sprintf("%d summaries", len(p.Funcs.all())) }
func (m *Methods) String() string { return fmt.Sprintf("%d summaries", len(m.Funcs.all())) }

// A Func is an exported function, method or interface method. One that is not
// listed is unknown, which differs from one with no effect.
type Func struct {
	Name    string // as types.Func.FullName gives it
	Returns directive.Sharing
	Summary *Summary
}

// Lookup finds a function by name.
func (f Funcs) Lookup(name string) (Func, bool) {
	all := f.all()
	i, ok := slices.BinarySearchFunc(all, name, func(fn Func, name string) int { return strings.Compare(fn.Name, name) })
	if !ok {
		return Func{}, false
	}
	return all[i], true
}

// An Implementer is a type that may stand behind an interface. Its methods are
// given as hashes, since an importer cannot see an unexported type.
type Implementer struct {
	Name     string // its methods are the Funcs "(Name).Method"
	Declared string // the name of the type in its package
	Methods  []uint32
}
