package timeline

import (
	"container/heap"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
)

// A Reach is the set of nodes that a search arrived at, by rank.
type Reach []int

// Has reports whether the search arrived at the event.
func (r Reach) Has(e *Event) bool {
	_, ok := slices.BinarySearch(r, e.node.rank)
	return ok
}

// Before reports whether some path leads from a to b.
func (g *Graph) Before(a, b *Event) bool {
	if g.after[a.node] == nil {
		g.after[a.node] = g.Future(a, func(*Node) bool { return false })
	}
	return g.after[a.node].Has(b)
}

// A Future is a Search that goes only as far as it is asked about.
type Future struct {
	graph   *Graph
	start   *Node
	stop    func(*Node) bool
	reach   Reach
	horizon int // reach is complete up to this rank
}

// Future returns what follows an event, up to the nodes that stop accepts.
func (g *Graph) Future(e *Event, stop func(*Node) bool) *Future {
	return &Future{graph: g, start: e.node, stop: stop, horizon: e.node.rank}
}

// Has reports whether a path leads to the event.
func (f *Future) Has(e *Event) bool {
	if f.horizon < e.node.rank {
		// Looking twice as far as needed keeps the repeats few.
		f.horizon = 2*e.node.rank - f.start.rank
		f.reach = f.graph.Search(f.start, func(node *Node) bool { return node.rank >= f.horizon || f.stop(node) })
	}
	return f.reach.Has(e)
}

// Between reports whether b can happen after a and before c.
func (g *Graph) Between(a, b, c *Event) bool {
	return b.node.rank < c.node.rank && g.Before(a, b) && g.Before(b, c)
}

// Inevitably reports whether every path from a leads to b, accepted or refused.
func (g *Graph) Inevitably(a, b *Event) bool {
	arrives := func(node *Node) bool { return node == b.node || node == b.node.Refusal }
	passes := func(node *Node) bool { return node.rank > b.node.rank || len(node.Next) == 0 }
	reach := g.Search(a.node, func(node *Node) bool { return arrives(node) || passes(node) })
	return !slices.ContainsFunc(reach, func(rank int) bool { return !arrives(g.Nodes[rank]) && passes(g.Nodes[rank]) })
}

// Search follows every path from start that does not contradict itself. It
// arrives at the nodes that stop accepts, and goes no further.
func (g *Graph) Search(start *Node, stop func(*Node) bool) Reach {
	var reach Reach
	ways := map[*Node][]cond.Set{start: {start.Guard()}}
	for queue := (&byRank{start}); queue.Len() > 0; {
		node := heap.Pop(queue).(*Node)
		if node != start {
			reach = append(reach, node.rank)
		}
		if node == start || !stop(node) {
			for _, next := range node.Next {
				queued := len(ways[next]) > 0
				for _, way := range ways[node] {
					ways[next] = withWay(ways[next], g.enter(next, way))
				}
				if !queued && len(ways[next]) > 0 {
					heap.Push(queue, next)
				}
			}
		}
		delete(ways, node)
	}
	return reach
}

// A Frontier finds where searches from many nodes stop, and shares their work.
type Frontier struct {
	graph *Graph
	stop  func(*Node) bool
	found map[*Node][]arrival
}

type arrival struct {
	known cond.Set
	stops Reach
}

// Frontier returns a Frontier for the nodes that stop accepts.
func (g *Graph) Frontier(stop func(*Node) bool) *Frontier {
	return &Frontier{g, stop, map[*Node][]arrival{}}
}

// From returns the nodes at which a search from start stops.
func (f *Frontier) From(start *Node) Reach { return f.beyond(start, start.Guard()) }

func (f *Frontier) beyond(node *Node, known cond.Set) Reach {
	var stops Reach
	for _, next := range node.Next {
		switch known := f.graph.enter(next, known); {
		case known.Impossible():
		case f.stop(next):
			stops = append(stops, next.rank)
		default:
			stops = append(stops, f.remembered(next, known)...)
		}
	}
	slices.Sort(stops)
	return slices.Compact(stops)
}

func (f *Frontier) remembered(node *Node, known cond.Set) Reach {
	if len(f.found[node]) >= 4*bound.WaysIntoNode && !slices.ContainsFunc(f.found[node], func(a arrival) bool { return slices.Equal(a.known, known) }) {
		known = nil
	}
	for _, earlier := range f.found[node] {
		if slices.Equal(earlier.known, known) {
			return earlier.stops
		}
	}
	stops := f.beyond(node, known)
	f.found[node] = append(f.found[node], arrival{known, stops})
	return stops
}

// enter returns what is known, and still matters, once node has been passed.
func (g *Graph) enter(node *Node, known cond.Set) cond.Set {
	before := known.And(node.Assume...)
	if before.Impossible() {
		return before
	}
	known = before
	for _, assignment := range node.Assign {
		known = known.Keep(func(l cond.Literal) bool { return l.Positive() != assignment.To })
		if before.Has(assignment.From) || before.Has(assignment.From.Not()) {
			known = known.And(assignment.To.When(before.Has(assignment.From)))
		}
	}
	return known.Keep(func(l cond.Literal) bool { return g.lastUse[l.Positive()] > node.rank })
}

func withWay(ways []cond.Set, way cond.Set) []cond.Set {
	if way.Impossible() || slices.ContainsFunc(ways, way.Implies) {
		return ways
	}
	if len(ways) < bound.WaysIntoNode {
		return append(ways, way)
	}
	closest := 0
	for i := range ways {
		if len(ways[i].Or(way)) > len(ways[closest].Or(way)) {
			closest = i
		}
	}
	ways[closest] = ways[closest].Or(way)
	return ways
}

// byRank is a priority queue for container/heap.
type byRank []*Node

func (q *byRank) Len() int           { return len(*q) }
func (q *byRank) Less(i, j int) bool { return (*q)[i].rank < (*q)[j].rank }
func (q *byRank) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *byRank) Push(node any)      { *q = append(*q, node.(*Node)) }

func (q *byRank) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
