// Package cond names the conditions that a function branches on, so that the
// engine can rule out a path that needs one of them both true and false.
package cond

import "slices"

// A Literal says that a condition holds or, negated, that it does not. A
// pointer or an error counts as true when it is not nil.
type Literal int32

// These literals mean the same in every function, so summaries can use them.
const (
	Always   Literal = 2 * iota
	Deleting         // the object's deletion timestamp is set
	Failed           // the function returns an error
	Signals          // the result that the function signals with is true
	firstParam

	Never = Always + 1
	// None stands where there is no condition. Its negation is no condition either.
	None Literal = -2
)

// maxParams is the number of parameters whose truth a summary can depend on.
const maxParams = 16

// Earlier guards a reference to memory that a loop makes anew in each round, if
// an earlier round made it. It is the first literal that callers cannot see.
const Earlier = firstParam + 2*maxParams

// Not negates the literal.
func (l Literal) Not() Literal { return l ^ 1 }

// Positive drops the negation, if there is one.
func (l Literal) Positive() Literal { return l &^ 1 }

// Like gives l the sign of other.
func (l Literal) Like(other Literal) Literal { return l ^ other&1 }

// When returns l if truth holds, and its negation otherwise.
func (l Literal) When(truth bool) Literal {
	if truth {
		return l
	}
	return l.Not()
}

// Param returns the index of the parameter that l is about.
func (l Literal) Param() (int, bool) {
	return int(l-firstParam) / 2, l >= firstParam && l.Portable()
}

// Portable reports whether l means something to a caller.
func (l Literal) Portable() bool { return l < Earlier }

// A Set is a conjunction of literals. It is sorted and immutable.
type Set []Literal

// All returns the conjunction of the literals.
func All(literals ...Literal) Set { return Set(nil).And(literals...) }

// Has reports whether the set implies l.
func (s Set) Has(l Literal) bool { return l == Always || slices.Contains(s, l) }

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

// maxRecent bounds what is remembered of a long run of branches.
const maxRecent = 12

// Recent forgets all but the portable literals and the newest of the others.
func (s Set) Recent() Set {
	if len(s) <= maxRecent {
		return s
	}
	newest := s[len(s)-maxRecent]
	return s.Keep(func(l Literal) bool { return l.Portable() || l >= newest })
}
