// Package cond names the conditions that a function branches on, so that the
// engine can rule out a path that needs one of them both true and false.
//
// A condition belongs to a value and a time. Two tests are one condition only if
// they ask the same of the same values, and nothing in between writes what they read.
package cond

import (
	"github.com/aliaslint/aliaslint/internal/engine/bound"
)

// A Literal says that a condition holds or, negated, that it does not. A
// pointer or an error counts as true when it is not nil.
//
// Conditions are numbered in twos, and the lowest bit is the negation. The numbers
// fall into three ranges:
//
//	Always, Failed, Signals   the same in every function
//	up to Earlier             the function's Questions, which each caller answers
//	from Earlier on           private to the function
type Literal int32

// The literals that mean the same in every function.
const (
	Always  Literal = 2 * iota
	Failed          // the function returns an error
	Signals         // the result that the function signals with is true
	firstQuestion

	Never = Always + 1
	// None stands where there is no condition. Its negation is no condition either.
	None Literal = -2
)

// Earlier says that an earlier round of a loop made the memory that a reference
// leads to. A statement in a loop has one root for all its rounds, and this guard
// keeps last round's object from being taken for this round's.
const Earlier = firstQuestion + 2*bound.SharedConditions

// Not negates the literal.
func (l Literal) Not() Literal { return l ^ 1 }

// Positive drops the negation, if there is one.
func (l Literal) Positive() Literal { return l &^ 1 }

// Like negates l if other is negated.
func (l Literal) Like(other Literal) Literal { return l ^ other&1 }

// When returns l if truth holds, and its negation otherwise.
func (l Literal) When(truth bool) Literal {
	if truth {
		return l
	}
	return l.Not()
}

// Question returns the index of the question that l is about, if it is about one.
func (l Literal) Question() (int, bool) {
	return int(l-firstQuestion) / 2, l >= firstQuestion && l.Portable()
}

// Portable reports whether l means something to a caller.
func (l Literal) Portable() bool { return l < Earlier }
