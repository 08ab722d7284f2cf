package probe

import "fmt"

// A Value is what one write stored. Later values are greater, and the empty one is the oldest.
type Value string

// origins holds where each value was made.
var origins = map[Value]Stack{}

// NewValue returns what no other write stores, not even the same statement in another round.
func NewValue() string {
	value := fmt.Sprintf("%09d", len(origins))
	origins[Value(value)] = Here()
	return value
}

// ForgetValues has the values start anew, so that each run of a program makes the same ones.
func ForgetValues() { clear(origins) }

// Origin returns the write that stored the value.
func (v Value) Origin() Stack { return origins[v] }

// Latest returns the newest value so far. Those of later writes compare as greater.
func Latest() Value { return Value(fmt.Sprintf("%09d", len(origins)-1)) }
