package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
)

// A Package is the one fact that the engine exports. Its lists are sorted.
type Package struct {
	Funcs        []Func
	Implementers []Implementer
}

// AFact marks Package as an analysis.Fact.
func (*Package) AFact() {}

func (p *Package) String() string { return fmt.Sprintf("%d summaries", len(p.Funcs)) }

// A Func is an exported function, method or interface method. One that is not
// listed is unknown, which differs from one with no effect.
type Func struct {
	Name    string // as types.Func.FullName gives it
	Returns directive.Sharing
	Summary *Summary
}

// Func finds a function by name.
func (p *Package) Func(name string) (Func, bool) {
	i, ok := slices.BinarySearchFunc(p.Funcs, name, func(f Func, name string) int { return strings.Compare(f.Name, name) })
	if !ok {
		return Func{}, false
	}
	return p.Funcs[i], true
}

// An Implementer is a type that may stand behind an interface. Its methods are
// given as hashes, since an importer cannot see an unexported type.
type Implementer struct {
	Name    string // its methods are the Funcs "(Name).Method"
	Methods []uint32
}
