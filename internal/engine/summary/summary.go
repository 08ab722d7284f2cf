// Package summary defines what a function does, in the form that its callers
// replay and that travels between packages as a fact.
package summary

import (
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Summary is complete in itself: it includes what the function's callees do.
// The zero Summary is a function with no effect.
type Summary struct {
	Params, Captured int
	Enclosed         int // the size of the summaries in Roots
	InTest           bool

	Roots   []Root
	Locs    []Loc // each after its parent
	Results []Value
	Stores  []Store // memory when the function returns without an error
	Events  []Event
	Nodes   []Node // each before its successors
}

// size is roughly what it costs to store the summary.
func (s *Summary) size() int { return 1 + len(s.Locs) + len(s.Events) + s.Enclosed }

// A Root is a heap.Root. Captured variables are numbered after the parameters.
type Root struct {
	Kind   heap.Kind
	Index  int
	Name   string
	Origin *trace.Chain
	Shape  heap.Shape // of what it points to
	Func   *Summary   // of a heap.Func
}

// A LocID is an index into Locs, plus one. Zero is no location.
type LocID int32

// A Loc is a heap.Loc.
type Loc struct {
	Root   int
	Parent LocID
	Step   access.Step
}

// Loc returns the location with the given id.
func (s *Summary) Loc(id LocID) Loc { return s.Locs[id-1] }

// A Value is a heap.Value.
type Value struct {
	Terms  []Term
	Fields []Field
}

// A Term is a heap.Term.
type Term struct {
	Loc LocID
	If  cond.Set
}

// A Field is a heap.Field.
type Field struct {
	Step  access.Step
	Value Value
}

// A Store is the content of a location.
type Store struct {
	At    LocID
	Value Value
}

// An Operand is a timeline.Operand.
type Operand struct{ Pointer, Content Value }

// An Event is a timeline.Event.
type Event struct {
	timeline.Detail
	At       LocID
	Operands []Operand // the subject, then the base
	Args     []Value
	Related  bool // see timeline.Inherited
	Chain    *trace.Chain
}

// A Node is a timeline.Node, with indexes for pointers.
type Node struct {
	Events   []int
	Assume   cond.Set
	Next     []int
	OnError  []int // the successors if the node's request or call fails
	Fallible bool
	Returns  bool
}
