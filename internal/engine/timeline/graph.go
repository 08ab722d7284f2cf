package timeline

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
)

// A Node is a point that control may pass. The graph of a function has no
// cycles: it follows each loop for one round.
type Node struct {
	Events []*Event // in no particular order
	Known  cond.Set // what the branches around the node say
	Assume cond.Set // what must hold to go on
	Assign []Assignment
	Next   []*Node

	Refusal *Node // the way taken instead, if the node's request or call fails
	Refused bool  // this is such a way

	rank  int
	added bool
}

// An Assignment gives a condition the truth of another, as a phi does.
type Assignment struct{ To, From cond.Literal }

// Then adds next as a successor of n, and returns it.
func (n *Node) Then(next *Node) *Node {
	n.Next = append(n.Next, next)
	return next
}

// A Graph is the order of a function's events. It remembers answers, so it is not
// safe for concurrent use.
type Graph struct {
	Nodes     []*Node  // each before its successors, the entry first
	Events    []*Event // in the order of their nodes
	Landmarks []*Event

	lastUse map[cond.Literal]int
	after   map[*Node]*Future
	direct  map[departure]*Future
	byRoot  map[*heap.Root][]*Event
}

// New returns the graph of the nodes that entry leads to.
func New(entry *Node) *Graph {
	g := &Graph{lastUse: map[cond.Literal]int{}, after: map[*Node]*Future{}, direct: map[departure]*Future{}}
	g.add(entry)
	slices.Reverse(g.Nodes)
	for rank, node := range g.Nodes {
		node.rank = rank
		for _, l := range node.Assume {
			g.lastUse[l.Positive()] = rank
		}
		for _, assignment := range node.Assign {
			g.lastUse[assignment.From.Positive()] = rank
		}
		for _, event := range node.Events {
			if node.Refused {
				break
			}
			event.node = node
			g.Events = append(g.Events, event)
			if event.Kind.IsLandmark() {
				g.Landmarks = append(g.Landmarks, event)
			}
		}
	}
	return g
}

func (g *Graph) add(node *Node) {
	node.added = true
	for _, next := range slices.Backward(node.Next) {
		if !next.added {
			g.add(next)
		}
	}
	g.Nodes = append(g.Nodes, node)
}

// Node returns where the event happens.
func (e *Event) Node() *Node { return e.node }

// Guard returns what holds whenever control passes n.
func (n *Node) Guard() cond.Set { return n.Known.And(n.Assume...) }

// Rank returns the index of n in its graph's Nodes.
func (n *Node) Rank() int { return n.rank }
