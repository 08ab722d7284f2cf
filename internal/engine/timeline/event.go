// Package timeline records what a function does to memory and to API objects,
// its callees included, and in which order that can happen. It holds
// observations only: whether one of them is a bug is for the rules to say.
package timeline

import (
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Kind is a kind of event.
type Kind uint8

// The kinds of event.
const (
	Write    Kind = iota // At is written
	Read                 // At is read: a part of a spec or a status, or what the model says
	Escape               // At goes where the engine cannot follow it
	Snapshot             // Subject is copied into At
	Request              // Subject goes to the API server; At is the reply, if it replaces Subject
	Compare              // Subject is compared with Base
	Invoke               // a function that the caller supplies is called; At is its result
)

// IsLandmark reports whether summaries keep the order of events of this kind.
// The others only keep their order relative to landmarks.
func (k Kind) IsLandmark() bool { return k >= Snapshot }

// A Manner says how a write changes its location.
type Manner uint8

// The manners of writing.
const (
	Assigns  Manner = iota // a new value replaces the old
	Restores               // the same field of another object, or of a copy, replaces it
	Echoes                 // as Restores, from an object that the server has just sent
	Prepares               // an empty map or struct replaces it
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

// An Exit is the way by which memory goes out of sight.
type Exit uint8

// The exits.
const (
	ToUnknownCall Exit = iota + 1
	ToChannel
	ToStorage // a variable or a structure that outlives the call
	ToLibrary // one that keeps it, or looks at it by reflection
	ToBound
)

// A Param is one more than the index of a parameter. Zero is none.
type Param uint8

// A Key names one entry of a map or of a list of conditions. The zero Key is an unknown entry.
type Key struct {
	Text  string
	Param Param // gives the text, so each caller knows it
}

// Differs reports whether the keys are known to name different entries.
func (k Key) Differs(other Key) bool { return k.Text != "" && other.Text != "" && k.Text != other.Text }

// Detail is the part of an event that passes unchanged to callers.
type Detail struct {
	Kind Kind
	// Uncertain events may happen, at an unknown time. They can excuse what
	// looks like a bug of order, and never prove one.
	Uncertain bool
	// Blurred accesses are to some part of At: a bound has shortened their path.
	Blurred bool

	// What a write stores.
	Manner  Manner
	Setter  Param // the parameter that it assigns
	Key     Key
	Status  model.ConditionStatus // of the condition that Key names
	Clears  bool                  // a zero value
	Removes bool                  // the same list without one entry, in place
	Reworks bool                  // the result of a call that was given the old struct

	// Where a write stands.
	IfEmpty      bool // it runs only if the field is zero
	IsFallback   bool // it also stores a constant, a namespace, or another field of the same spec
	IsFixed      bool // it stores a constant under a constant key, or deletes one, whatever its function is given
	InDefaulter  bool // within a defaulting method, as the model knows them
	InConversion bool // within a conversion between versions, likewise
	HandedOn     bool // in a function that goes on to return the map, or to store or copy it elsewhere
	Steers       bool // it sets a value that decides whether the object is saved
	BesideSave   bool // it shares with a save of the object a branch that looks at the object

	Verb     model.Verb
	Stores   access.Part // what a request stores
	Compared access.Part // what the comparisons that decide on a save look at
	Looped   bool        // a loop may make the request again for the same parameter
	DryRun   bool        // the server only replies as if it had stored that
	Searches bool        // a comparison is of one value with each element of a collection
	Shallow  bool        // a snapshot copies the struct alone

	Exit  Exit
	Bound bound.Reached // of ToBound

	Method string // an Invoke calls this method of its first argument
	Later  bool   // an Invoke registers an event handler
	// Wirable is set for an Invoke that the wiring may answer, where a caller cannot.
	Wirable bool
	Holder  wiring.Node // the field that it takes its function from
}

// An Event is one thing that a function does, itself or through a callee.
type Event struct {
	Detail
	At      *heap.Loc
	Subject Operand
	Base    Operand // of a patch or a comparison
	// Args are the function and the arguments of an Invoke, the name in the key of
	// a Get, the kind of a Patch, the result of a clientset's Update, or the address that a Write copies from.
	Args []*heap.Value
	// Stored is what a Write that restores or echoes puts back.
	Stored *heap.Value
	// Through is the field from which a Write takes the map that it changes, where that is known.
	Through *heap.Loc

	Chain *trace.Chain
	Site  ssa.Instruction // in the function itself
	// Inherited is zero for the function's own events.
	Inherited Inherited

	node *Node
}

// Inherited says how an event looked in the callee that it comes from.
type Inherited struct {
	Call    int  // tells apart the callees and callbacks of a function
	Related bool // Subject and Base had a root in common there, and were not just carried by one parameter
	Aliased bool // they held the same memory there
}

// Replies reports whether the event overwrites its subject with the server's reply.
func (e *Event) Replies() bool { return e.Kind == Request && e.At != nil }

// Result returns what a clientset's Update returns, or nil.
func (e *Event) Result() *heap.Value {
	if e.Verb != model.Update || len(e.Args) == 0 {
		return nil
	}
	return e.Args[0]
}

// IsDeferred reports whether the event comes from a call that the function itself defers.
func (e *Event) IsDeferred() bool {
	_, ok := e.Site.(*ssa.Defer)
	return ok
}

// Is reports whether a patch is of the given kind.
func (e *Event) Is(kind model.Option) bool {
	return e.Verb == model.Patch && len(e.Args) > 0 && HasOption(e.Args[0], kind)
}

// HasOption reports whether v, or one of its fields, may be the option.
func HasOption(v *heap.Value, option model.Option) bool {
	return v.Mentions(func(root *heap.Root) bool {
		return root.Kind == heap.Option && root.Name == string(option) || root.Kind == heap.Global && model.OptionIn(root.Name) == option
	})
}

// Covers reports whether the server stores the field when the request holds it.
func (e *Event) Covers(field access.Field) bool {
	object := e.Subject.Object()
	if object != nil && model.IsTransient(object.Type, field) {
		return false
	}
	return field.Part()&e.Stores != 0 || object != nil && object.Shape == heap.BuiltIn && model.AlsoStores(object.Type, e.Verb, e.Stores, field)
}

// SendsAll reports whether the event saves the object as it is, and not a difference.
func (e *Event) SendsAll() bool { return e.Verb == model.Update || e.Is(model.Whole) }

// Saves reports whether the event sends changes to an object that exists.
func (e *Event) Saves() bool { return e.Verb == model.Update || e.Verb == model.Patch }

// CacheTarget returns the location in an informer's cache that the event writes, or nil.
func (e *Event) CacheTarget() *heap.Loc {
	if e.Kind == Write && e.Manner.Visible() && e.At.Root.Kind == heap.Cached {
		return e.At
	}
	if e.Replies() {
		for _, target := range e.Subject.Objects {
			if target.Root.Kind == heap.Cached {
				return target
			}
		}
	}
	return nil
}
