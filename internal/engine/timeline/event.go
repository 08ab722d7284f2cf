// Package timeline records what a function does to memory and to API objects,
// its callees included, and in which order that can happen.
package timeline

import (
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Kind is a kind of event.
type Kind uint8

// The kinds of event.
const (
	Write    Kind = iota // At is written
	Read                 // At, in a spec or a status, is read
	Snapshot             // Subject is copied into At
	Request              // Subject goes to the API server; At is the reply, if it replaces Subject
	Compare              // Subject is compared with Base
	Invoke               // a function that the caller supplies is called; At is its result
)

// IsLandmark reports whether summaries keep the order of events of this kind.
// The others only keep their order relative to landmarks.
func (k Kind) IsLandmark() bool { return k != Write && k != Read }

// A Manner says how a write changes its location.
type Manner uint8

// The manners of writing.
const (
	Assigns  Manner = iota // a new value replaces the old
	Restores               // the same field of another object, or of a copy, replaces it
	Echoes                 // as Restores, from an object that the server has just sent
	Prepares               // an empty map or struct replaces it, to be filled next
	Alters                 // a part changes, or something is appended
	Decodes                // an encoded object is read into it
	Opaque                 // a call that the engine cannot see into may have changed it
	Supplied               // the same, by a function that the caller will know
	Produces               // a call that the engine cannot see into returned it
)

// Replaces reports whether nothing of the old value is left.
func (m Manner) Replaces() bool { return m <= Echoes }

// Visible reports whether the write is known to happen.
func (m Manner) Visible() bool { return m < Opaque }

// Detail is the part of an event that passes unchanged to callers.
type Detail struct {
	Kind Kind
	// Uncertain events may happen, at an unknown time. They can excuse what
	// looks like a bug of order, and never prove one.
	Uncertain bool

	Manner     Manner
	Setter     uint8  // one more than the index of the parameter that the write assigns, or 0
	Key        string // the map key or condition type of a write, if it is a constant
	Converts   bool   // the write is a part of a conversion between versions
	Defaults   bool   // the write fills in a field that was empty
	Removes    bool   // the write takes an entry out of a list, in place
	Borrowed   bool   // the write is to a map that a callee goes on to use for something else
	Clears     bool   // the write stores a zero value
	Deliberate bool   // the code sends the object because this write happened

	Verb    model.Verb
	Stores  access.Part // what a request stores
	Shallow bool        // a snapshot copies the struct alone

	Method string // an Invoke calls this method of its first argument
	Later  bool   // an Invoke registers an event handler
}

// An Event is one thing that a function does, itself or through a callee.
type Event struct {
	Detail
	At      *heap.Loc
	Subject Operand
	Base    Operand // of a patch or a comparison
	// Args are the function and the arguments of an Invoke, the name in the key of
	// a Get, the kind of a Patch, or the address that a Write copies from.
	Args []*heap.Value

	Chain *trace.Chain
	Site  ssa.Instruction // in the function itself
	// Inherited is zero for the function's own events.
	Inherited Inherited

	node *Node
}

// Inherited says how an event looked in the callee that it comes from.
type Inherited struct {
	Call    int  // tells apart the callees and callbacks of a function
	Related bool // Subject and Base had a root in common there
}

// Replies reports whether the event overwrites its subject with the server's reply.
func (e *Event) Replies() bool { return e.Kind == Request && e.At != nil }

// Is reports whether a patch is of the given kind.
func (e *Event) Is(kind model.Option) bool {
	return e.Verb == model.Patch && len(e.Args) > 0 && HasOption(e.Args[0], kind)
}

// HasOption reports whether v, or one of its fields, may be the option.
func HasOption(v *heap.Value, option model.Option) bool {
	return v.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Option && root.Name == string(option) })
}
