// Package wiring finds what reaches an interface, a function value or a client:
// which types, which functions, and which options of a cache.
//
// Each package describes its own code as a Graph, whose nodes are fields, variables,
// parameters and results. A node is a hash of its name, so the graphs of a module join
// without its SSA. All values of one field are one node, as are a collection and its elements.
package wiring

import (
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Graph is what the code of one package, outside its tests, puts where.
type Graph struct {
	Package string
	Seeds   []Seed
	Flows   []Flow
	Calls   []Call
	Foreign []Foreign

	Kept     []Kept
	Called   []Node // the methods that it calls by name and waits for
	Recopied []Node // the holders whose object it replaces with a copy
}

// A Kind is a kind of item.
type Kind uint8

// The kinds of item.
const (
	Type     Kind = iota + 1 // a value of a declared type, in an interface
	Func                     // a function or a closure
	NoCopies                 // a cache that hands out its own objects: those of one kind, or all
	Copies                   // an exception to that for one kind
	Direct                   // a client that asks the server
)

// An Item is something that travels through a graph.
type Item struct {
	Kind    Kind
	Package string // whose facts describe a Type or a Func
	Name    string // of the type, the function or the kind of object
	Node    Node   // of the type or the function
	At      trace.Position

	Captures bool // a closure refers to API objects of the function that has made it
	Table    Node // the list literal that names a function
}

// A Seed is the node at which an item starts.
type Seed struct {
	Node Node
	Item Item
}

// A Flow carries all that reaches one node to another.
type Flow struct{ From, To Node }

// A Call runs each function that reaches one of the Callee nodes, or a method of each type.
type Call struct {
	Callee  []Node
	Method  string
	Args    [][]Node
	Results int
	Site    Node // its results are those of the call
}

// Foreign is a node that another package fills. Without a graph of that package it holds Unseen.
type Foreign struct {
	Node    Node
	Package string
}

// Kept says that a field or a variable leads to a cached object after the
// function that has put it there is gone.
type Kept struct {
	Holder Node
	Path   access.Path // from the holder to the place
	Part   access.Path // from the cached object's pointer to what is stored
	By     Node        // the function, if a caller of it would know better
	Way    []trace.Step
}
