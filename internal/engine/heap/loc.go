// Package heap is the abstract memory of one function: locations, the values
// stored in them, and the state at one point of the code.
package heap

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Kind says where the value at a root comes from.
type Kind uint8

// The kinds of root.
const (
	Unknown   Kind = iota // the result of a call that the engine cannot see into
	Param                 // a parameter or a captured variable
	Global                // a package-level variable
	Alloc                 // a variable, a literal, new or make
	Copy                  // a deep copy
	Reply                 // what the API server sent
	Cached                // an object of an informer cache
	Extracted             // the copy that a getter of an Unstructured returns
	Func                  // a function value; it points to what it captures
	Returned              // the result of a function that the caller supplies
	Option                // an option of a client call
)

// InContext ends the name of a Global that stands for the values of contexts under one key.
const InContext = " in a context"

// A Root is a value that the function starts with or that one of its statements makes.
type Root struct {
	Kind   Kind
	Index  int          // of a Param
	Name   string       // of a Param, a Global or an Option
	Origin *trace.Chain // the statement that makes it
	Key    *Value       // that a Cached object is looked up by
	Among  *Value       // the result that a call gives a Cached object in, with all else that it may be
	Made   TypeDigest   // of what its statement makes
	Cell   *Loc

	IsKept      bool // an Extracted copy has been stored in other memory than a variable
	IsAPIData   bool // a Global is of a type that API objects hold; a Cached one is kept, so its type is not known
	IsHeldTwice bool // an Alloc is a selector or in a pod template, and in another field too

	holdsCached bool
}

// A TypeDigest tells types apart, also in a package that does not import them. Zero is an unknown type.
type TypeDigest uint32

// LeadsToCache reports whether the root is a cached object, or one has been stored in its memory.
func (r *Root) LeadsToCache() bool { return r.Kind == Cached || r.holdsCached }

// A Loc is a location: a root and a path from it. A path names memory as it was
// when the root came to be, so a location stays the same when a pointer on its
// way is overwritten. Locations are unique, and compare with ==.
type Loc struct {
	Root   *Root
	Parent *Loc
	Step   access.Step
	Type   types.Type // of a struct, where the function has shown it
	Shape  Shape
	// IsPrivateField is set for a field of a struct that no API object contains.
	IsPrivateField bool

	id             int
	depth          int
	object         *Loc // the outermost location of the same storage
	slot           int  // of an object in a State, once it has been stored to
	space          *Space
	child, sibling *Loc                 // a list of the locations one step further
	index          map[access.Step]*Loc // of that list, once it is long
	initial        *Value
}

// A Shape is what a summary keeps of a struct's type.
type Shape uint8

// The shapes that matter.
const (
	Unshaped Shape = iota
	Custom         // a typed API object of a custom resource
	BuiltIn        // a typed API object of Kubernetes itself
	Unstructured
	ObjectMeta
	Collection // a map or a slice that was put in an interface
)

// IsObject reports whether the shape is that of an API object.
func (s Shape) IsObject() bool { return s == Custom || s == BuiltIn || s == Unstructured }

// A Space holds the locations of one function.
type Space struct {
	locs    int
	slots   int
	steps   int
	cached  bool // some root is a cached object
	widened bound.Reached
}

// HasCached reports whether the function has met a cached object so far.
func (s *Space) HasCached() bool { return s.cached }

// TakeWidened returns a bound that a value has reached since the last call, if any.
func (s *Space) TakeWidened() bound.Reached {
	widened := s.widened
	s.widened = 0
	return widened
}

// Steps returns how many steps have been taken from one location to the next. It
// measures work as time would, and is the same on every run.
func (s *Space) Steps() int { return s.steps }

// Add makes root a part of the space.
func (s *Space) Add(root Root) *Root {
	s.locs++
	s.cached = s.cached || root.Kind == Cached
	root.Cell = &Loc{Root: &root, id: s.locs, space: s}
	return &root
}

// Object returns the storage that the root points to.
func (r *Root) Object() *Loc { return r.Cell.At(access.Deref) }

// At returns the location that the steps lead to from l.
func (l *Loc) At(steps ...access.Step) *Loc {
	l.space.steps += len(steps)
	for _, step := range steps {
		l = l.step(step)
	}
	return l
}

func (l *Loc) step(step access.Step) *Loc {
	switch {
	case l.Step == access.Rest, step == access.Meta && (l.Step == access.Meta || l.Shape == ObjectMeta):
		return l
	case l.Step == access.Deref && step == access.Addr:
		return l.Parent
	case l.Step == access.Addr && step == access.Deref:
		return l.Parent
	}
	if child := l.find(step); child != nil {
		return child
	}
	if step == access.Deref && l.tooDeep() || step != access.Rest && l.depth >= 2*bound.PathSteps {
		return l.step(access.Rest)
	}
	l.space.locs++
	child := &Loc{Root: l.Root, Parent: l, Step: step, id: l.space.locs, depth: l.depth + 1, object: l.object, space: l.space}
	if step.Leaves() {
		child.object = child
	}
	child.sibling, l.child = l.child, child
	if l.index != nil {
		l.index[step] = child
	}
	return child
}

func (l *Loc) find(step access.Step) *Loc {
	if l.index != nil {
		return l.index[step]
	}
	length := 0
	for child := l.child; child != nil; child = child.sibling {
		if length++; child.Step == step {
			return child
		}
	}
	if length >= 2*fanOut {
		l.index = map[access.Step]*Loc{}
		for child := l.child; child != nil; child = child.sibling {
			l.index[child.Step] = child
		}
	}
	return nil
}

// tooDeep reports whether following the pointer in l passes a bound, or goes
// round a recursive type.
func (l *Loc) tooDeep() bool {
	elems := 0
	for up := l; up.Parent != nil; up = up.Parent {
		if up.Step == access.Elem {
			elems++
		}
		if up != l && up.Step == access.Deref && l.Step.IsName() && l.Step != access.Content && up.Parent.Step == l.Step {
			return true
		}
	}
	return l.depth >= bound.PathSteps || elems > bound.PathElements
}

// Below returns the path from outer to l, if l is outer or lies below it.
func (l *Loc) Below(outer *Loc) (access.Path, bool) {
	if !l.Within(outer) {
		return nil, false
	}
	path := make(access.Path, 0, l.depth-outer.depth)
	for ; l != outer; l = l.Parent {
		path = append(path, l.Step)
	}
	slices.Reverse(path)
	return path, true
}

// Within reports whether l is outer or lies below it.
func (l *Loc) Within(outer *Loc) bool {
	return l.Root == outer.Root && l.Prefix(outer.depth) == outer
}

// Prefix returns the location of l's first steps.
func (l *Loc) Prefix(steps int) *Loc {
	for l.depth > steps {
		l = l.Parent
	}
	return l
}

// Path returns the steps from the root to l.
func (l *Loc) Path() access.Path {
	path, _ := l.Below(l.Root.Cell)
	return path
}

// Depth returns the length of l's path.
func (l *Loc) Depth() int { return l.depth }

// Storage returns the outermost location that l shares its storage with, or nil
// if l is a part of the root's own value.
func (l *Loc) Storage() *Loc { return l.object }

// Through reports whether one of the steps is on l's path.
func (l *Loc) Through(steps ...access.Step) bool {
	for ; l != nil; l = l.Parent {
		if slices.Contains(steps, l.Step) {
			return true
		}
	}
	return false
}

// Object returns the API object that l is, or is reached from, as far as that is known. Otherwise it returns nil.
func (l *Loc) Object() *Loc {
	for l != nil && !l.Shape.IsObject() {
		l = l.Parent
	}
	return l
}
