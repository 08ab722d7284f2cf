// Package summary defines what a function does, in the form that its callers
// replay and that travels between packages as a fact.
package summary

import (
	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Summary says what a call does to its arguments and results, whichever callee
// does it. The zero Summary is a function with no effect.
type Summary struct {
	Params, Captured int
	Enclosed         int // the size of its closures' summaries
	InTest           bool
	Widened          bound.Reached
	Reach            Reach
	// Outcome is what holds of cond.Failed and cond.Signals on every way to return.
	Outcome cond.Set
	// Entry is the one condition that the function looks up or builds, if there is just one.
	Entry timeline.Key
	// Copier is set for a DeepCopy method. It then has no other effects than the copy,
	// in which these paths from the receiver still lead to the original's memory.
	Copier bool
	Shares []access.Path
	Omits  bool // it is written by hand, and may do more or less than to copy each field
	// OnlyFills is set for a defaulting method that does nothing but to put constants in empty fields of the spec.
	OnlyFills bool

	AppendsTo []int // the parameters that are slices, and that it appends to
	// OnlySignals is set if its results, if it has any, are flags and errors.
	OnlySignals bool
	// PassesOn lists the fields of the metadata that it or a helper gets through an interface, and then puts elsewhere.
	PassesOn  []access.Step
	FailsWith []int // the parameters that are errors, and with which it returns one
	Retries   []int // the parameters that are functions, and that it runs again after a conflict
	Refills   []Refill
	Questions []Question // what the guards of its terms and nodes ask
	Roots     []Root
	Locs      []Loc // each after its parent
	Results   []Value
	Stores    []Store // memory when the function returns without an error
	Events    []Event
	Nodes     []Node // each before its successors

	// These are shared with other summaries, so a fact stores them in tables of its own.
	ways     []*trace.Chain
	closures []*Summary
}

// A Reach says how a function, or one that it calls, depends on the rest of its module.
type Reach uint8

// The reaches, each further than the last.
const (
	Closed   Reach = iota
	Asks           // it has a question
	Answered       // linking has answered one
)

// A WayID is an index into a summary's ways through its callees, plus one. Zero is none.
type WayID int32

// Way returns the chain of calls that leads to an event or a root.
func (s *Summary) Way(id WayID) *trace.Chain {
	if id == 0 {
		return nil
	}
	return s.ways[id-1]
}

// Closure returns what the function value at a root does, or nil.
func (s *Summary) Closure(root Root) *Summary {
	if root.Closure == 0 {
		return nil
	}
	return s.closures[root.Closure-1]
}

// A Question is a cond.Question.
type Question struct {
	Param  int
	Test   cond.Test
	Object LocID
}

// size is roughly what it costs to store the summary.
func (s *Summary) size() int { return 1 + len(s.Locs) + len(s.Events) + s.Enclosed }

// A Root is a heap.Root. Captured variables are numbered after the parameters.
type Root struct {
	Kind      heap.Kind
	Index     int
	Name      string
	Key       Value
	Origin    WayID
	Shape     heap.Shape // of what it points to
	Made      heap.TypeDigest
	IsAPIData bool
	Closure   int // one more than the index of a heap.Func's summary
}

// A LocID is an index into Locs, plus one. Zero is no location.
type LocID int32

// A Loc is a heap.Loc.
type Loc struct {
	Root           int
	Parent         LocID
	Step           access.Step
	IsPrivateField bool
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
	Stored   Value
	Related  bool // see timeline.Inherited
	Aliased  bool // likewise
	Way      WayID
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
