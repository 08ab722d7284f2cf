// Package model is what aliaslint knows about public libraries: one table that
// says, for each function, what it returns, writes and sends to the API server.
// To teach aliaslint a function, add a row to the file of its library.
package model

import "github.com/aliaslint/aliaslint/internal/model/access"

// An Effect is one thing that a library function does.
type Effect interface{ effect() }

// A Source is a value that an effect uses.
type Source interface{ source() }

// A Ref is an operand of the call, or a place that is reached from one.
type Ref struct {
	Operand int // counts from 0, without the receiver
	Path    access.Path
}

// Receiver is the Operand of a method's receiver.
const Receiver = -1

// Keys is a step that stands for the call's variadic constant strings, as the
// keys of nested JSON maps.
const Keys access.Step = "keys..."

var receiver = Ref{Operand: Receiver}

func arg(i int) Ref { return Ref{Operand: i} }

// to follows a pointer, map or slice, and selects within what it refers to.
func (r Ref) to(steps ...access.Step) Ref {
	return Ref{r.Operand, r.Path.Then(access.Deref).Then(steps...)}
}

func (r Ref) dot(steps ...access.Step) Ref { return Ref{r.Operand, r.Path.Then(steps...)} }
func (r Ref) elems() Ref                   { return r.to(access.Elem) }
func (r Ref) address() Ref                 { return r.dot(access.Addr) }
func (r Ref) meta(field access.Step) Ref   { return r.to(access.Meta, field) }
func (r Ref) conditions() Ref              { return r.to("Status", "Conditions") }

type (
	// Cached is an object that an informer cache shares.
	Cached struct{}
	// Fresh is new memory that nothing else refers to.
	Fresh struct{}
	// Extracted is the copy that a getter of an Unstructured returns.
	Extracted struct{}
	// DeepCopy is a copy of what a pointer, map or slice refers to, or of a struct.
	DeepCopy struct{ Of Ref }
	// ContentOf is an object as a JSON map: the very map of an Unstructured, and a
	// copy of a typed object.
	ContentOf struct{ Object Ref }
	// New refers to new storage that holds a value at a path.
	New struct {
		At    access.Path
		Holds Source
	}
	// Option marks a value that changes what a request does.
	Option string
	// SubResource is the Option that marks a client for the subresource that an operand names.
	SubResource struct{ Name Ref }
	// Struct refers to a new struct with the given fields.
	Struct []New
	// Either is one of several values.
	Either []Source
)

// PatchBase is the field in which a patch, or a patch helper, keeps its base.
const PatchBase access.Step = "base"

func listOf(element Source) Source { return New{access.Path{access.Elem}, element} }
func cloneOf(r Ref) Source         { return listOf(r.elems()) }
func patchOn(base Source) Source   { return New{access.Path{PatchBase}, base} }

func (Ref) source()         {}
func (Cached) source()      {}
func (Fresh) source()       {}
func (Extracted) source()   {}
func (DeepCopy) source()    {}
func (ContentOf) source()   {}
func (New) source()         {}
func (Option) source()      {}
func (SubResource) source() {}
func (Struct) source()      {}
func (Either) source()      {}

type (
	// Returns gives the first result.
	Returns struct{ Value Source }
	// AlsoReturns gives the second result.
	AlsoReturns struct{ Value Source }
	// Assigns overwrites a place.
	Assigns struct {
		At    Ref
		Value Source
	}
	// Alters changes a place, and keeps what it refers to.
	Alters struct{ At Ref }
	// Defaults fills in what is empty in a place, and all that it leads to.
	Defaults struct{ At Ref }
	// Keyed names the entry that the following effects change: an operand is its
	// key, or a condition of that type.
	Keyed struct {
		By          Ref
		IsCondition bool
		Status      ConditionStatus // that the function gives it, whatever its operands are
	}
	// Reads looks at a place. A function with such an effect looks at nothing else.
	Reads struct{ At Ref }
	// Keeps takes a value to where the engine cannot follow it.
	Keeps struct{ Value Ref }
	// Inserts changes the map or slice in a place: an entry that exists changes
	// where it is, and the place is assigned if there is none.
	Inserts struct{ At Ref }
	// Removes takes an entry out of the slice in a place, by moving the others up.
	Removes struct{ At Ref }
	// Appends gives a place a new slice, made from the elements of the old one.
	Appends struct{ At Ref }
	// CopiesInto overwrites what one pointer refers to with a deep copy of what another does.
	CopiesInto struct{ From, To Ref }
	// Decodes reads encoded data into what a pointer refers to.
	Decodes struct {
		Into  Ref
		OnTop bool // it reuses the maps, slices and pointers that are there
	}
	// Converts fills what a pointer refers to from an object of another version.
	Converts struct{ From, Into Ref }
	// Calls runs a function before it returns.
	Calls struct {
		Func    Ref
		Args    []Source
		Repeats bool
		Perhaps bool   // it may not run at all
		Changes Source // what the function is there to change
	}
	// Sorts reorders a collection by its Swap method.
	Sorts struct{ Collection Ref }
	// Registers hands over a function that is later called with cached objects.
	Registers struct{ Func Ref }
	// Compares tells whether two values, or what they point to, are equal.
	Compares struct{ A, B Ref }
	// Requests sends an object to the API server, or reads one.
	Requests struct {
		Verb    Verb
		Object  Ref
		Stores  access.Part
		Base    Source // of a patch
		Note    Source // the name that a Get asks for, or the kind of a patch
		Replies bool   // the server's reply overwrites the object
		// OrCreates makes it a Create if the Upsert before it has found nothing.
		OrCreates bool
	}
)

func (Returns) effect()     {}
func (AlsoReturns) effect() {}
func (Assigns) effect()     {}
func (Alters) effect()      {}
func (Defaults) effect()    {}
func (Keyed) effect()       {}
func (Reads) effect()       {}
func (Keeps) effect()       {}
func (Inserts) effect()     {}
func (Removes) effect()     {}
func (Appends) effect()     {}
func (CopiesInto) effect()  {}
func (Decodes) effect()     {}
func (Converts) effect()    {}
func (Calls) effect()       {}
func (Sorts) effect()       {}
func (Registers) effect()   {}
func (Compares) effect()    {}
func (Requests) effect()    {}

func byKey(r Ref) Keyed       { return Keyed{By: r} }
func byCondition(r Ref) Keyed { return Keyed{By: r, IsCondition: true} }

func (k Keyed) as(status ConditionStatus) Keyed {
	k.Status = status
	return k
}

func retries(operand int) Calls { return Calls{Func: arg(operand), Repeats: true} }

// A Verb is a kind of request.
type Verb uint8

// The verbs.
const (
	Get Verb = iota + 1
	List
	Create
	Update
	Patch
	Diff   // computes a patch and leaves the sending to its caller
	Upsert // the Get that CreateOrUpdate and CreateOrPatch begin with
)

// body is what a write to an object stores, where status is a subresource.
const body = access.Metadata | access.Spec

// everything is what a helper stores that writes to the subresource too.
const everything = body | access.Status
