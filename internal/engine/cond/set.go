package cond

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
)

// A Set is a conjunction of literals. It is sorted and immutable.
type Set []Literal

// All returns the conjunction of the literals.
func All(literals ...Literal) Set { return Set(nil).And(literals...) }

// Has reports whether the set implies l.
func (s Set) Has(l Literal) bool { return l == Always || slices.Contains(s, l) }

// Refutes reports whether s implies the negation of one of t's literals.
func (s Set) Refutes(t Set) bool {
	return slices.ContainsFunc(t, func(l Literal) bool { return s.Has(l.Not()) })
}

// Impossible reports whether the set contradicts itself.
func (s Set) Impossible() bool { return len(s) > 0 && s[0] == Never }

// And adds literals to the set.
func (s Set) And(literals ...Literal) Set {
	for _, l := range literals {
		if l.Positive() == None {
			continue
		}
		if s.Has(l.Not()) {
			return Set{Never}
		}
		if i, found := slices.BinarySearch(s, l); !found && l != Always {
			s = slices.Concat(s[:i], Set{l}, s[i:])
		}
	}
	return s
}

// Keep returns the literals that keep accepts.
func (s Set) Keep(keep func(Literal) bool) Set {
	drop := func(l Literal) bool { return !keep(l) }
	if !slices.ContainsFunc(s, drop) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), drop)
}

// Or returns what both sets say.
func (s Set) Or(t Set) Set { return s.Keep(t.Has) }

// Implies reports whether s says all that t says.
func (s Set) Implies(t Set) bool {
	return !slices.ContainsFunc(t, func(l Literal) bool { return !s.Has(l) })
}

// Recent forgets all but the portable literals and the newest of the others.
func (s Set) Recent() Set {
	if len(s) <= bound.RecentConditions {
		return s
	}
	newest := s[len(s)-bound.RecentConditions]
	return s.Keep(func(l Literal) bool { return l.Portable() || l >= newest })
}
