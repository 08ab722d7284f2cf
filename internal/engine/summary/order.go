package summary

import (
	"encoding/binary"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A group is a node of the summary: a landmark, a way to return, or all the
// writes and reads that lie between the same landmarks.
type group struct {
	Node
	rank   int
	events []*timeline.Event
	next   timeline.Reach
	failed timeline.Reach
}

// encodeOrder keeps the order among landmarks, and of the other events relative to them.
func (e *encoder) encodeOrder(selected selection) {
	if len(selected) == 0 {
		return
	}
	stops := map[*timeline.Node]*group{}
	var landmarks []*timeline.Node
	for _, node := range e.Graph.Nodes {
		events := selected.in(node)
		switch {
		case slices.Contains(e.Exits, node):
			stops[node] = &group{Node: Node{Assume: node.Assume, Returns: true}, rank: node.Rank()}
		case len(events) > 0 && events[0].Kind.IsLandmark() && !events[0].Uncertain && !node.Refused:
			stops[node] = &group{Node: Node{Assume: portable(node)}, rank: node.Rank(), events: events}
			landmarks = append(landmarks, node)
			if node.Refusal != nil {
				stops[node.Refusal] = stops[node]
			}
		}
	}
	if len(landmarks) > bound.Landmarks {
		e.encodeUnordered(selected)
		return
	}
	groups := e.groups(selected, landmarks, stops)
	var events [][]*timeline.Event
	total := 0
	for _, g := range groups {
		events = append(events, selected.distinct(g.events))
		total += len(events[len(events)-1])
	}
	if total > bound.OrderedEvents {
		e.encodeUnordered(selected)
		return
	}
	for i, g := range groups {
		for _, event := range events[i] {
			g.Events = append(g.Events, e.event(event, selected[event]))
		}
		e.out.Nodes = append(e.out.Nodes, g.Node)
	}
}

// groups returns the nodes of the summary, linked, the entry first.
func (e *encoder) groups(selected selection, landmarks []*timeline.Node, stops map[*timeline.Node]*group) []*group {
	isStop := func(node *timeline.Node) bool { return stops[node] != nil }
	entry := &group{next: e.Graph.Search(e.Graph.Nodes[0], isStop)}
	sources := []*group{entry}
	for _, node := range landmarks {
		g := stops[node]
		g.next = e.Graph.Search(node, isStop)
		if g.Fallible = node.Refusal != nil; g.Fallible {
			g.failed = e.Graph.Search(node.Refusal, isStop)
		}
		sources = append(sources, g)
	}
	preceding := make([][]int, len(e.Graph.Nodes))
	for i, source := range sources {
		for way, reach := range []timeline.Reach{source.next, source.failed} {
			for _, rank := range reach {
				preceding[rank] = append(preceding[rank], 2*i+way)
			}
		}
	}

	groupOf := map[*timeline.Node]*group{}
	groups := slices.Clone(sources)
	between := map[string]*group{}
	frontier := e.Graph.Frontier(isStop)
	for _, node := range e.Graph.Nodes {
		events := selected.in(node)
		switch g := stops[node]; {
		case g != nil:
			groupOf[node] = g
			if g.Returns {
				groups = append(groups, g)
			}
		case len(events) > 0 && len(preceding[node.Rank()]) > 0:
			next := frontier.From(node)
			key := keyOf(preceding[node.Rank()], next, portable(node))
			if between[key] == nil {
				between[key] = &group{Node: Node{Assume: portable(node)}, rank: node.Rank(), next: next}
				groups = append(groups, between[key])
			}
			groupOf[node] = between[key]
			between[key].events = append(between[key].events, events...)
		}
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return a.rank - b.rank })

	index := map[*group]int{}
	for i, g := range groups {
		index[g] = i
	}
	successors := func(from *group, reach timeline.Reach) []int {
		var next []int
		for _, rank := range reach {
			if g := groupOf[e.Graph.Nodes[rank]]; g != nil && index[g] > index[from] {
				next = append(next, index[g])
			}
		}
		slices.Sort(next)
		return slices.Compact(next)
	}
	for _, g := range groups {
		g.Next, g.OnError = successors(g, g.next), successors(g, g.failed)
	}
	return groups
}

func (e *encoder) encodeUnordered(selected selection) {
	for _, event := range selected.distinct(slices.DeleteFunc(slices.Clone(e.Graph.Events), selected.lacks)) {
		e.event(event, selected[event])
	}
	*e.out = *e.out.Unordered()
	e.out.Widened = bound.OnOrder
}

// portable returns the guard of a node as far as a caller can tell it.
func portable(node *timeline.Node) cond.Set { return node.Guard().Keep(cond.Literal.Portable) }

// event encodes an event, and returns its index.
func (e *encoder) event(event *timeline.Event, kept view) int {
	encoded := Event{Detail: kept.Detail, At: e.loc(kept.at), Args: e.values(event.Args), Way: e.way(event.Chain)}
	if event.Kind == timeline.Write && event.At.Step == access.Elem && event.At.Root.Kind == heap.Param {
		encoded.HandedOn = encoded.HandedOn || e.handedOn[event.At.Parent.Parent]
	}
	if event.Stored != nil && !kept.Blurred {
		encoded.Stored = e.value(event.Stored.Whole())
	}
	if event.Kind.IsLandmark() && event.Kind != timeline.Invoke {
		encoded.Uncertain = encoded.Uncertain || e.isConfused(event)
		encoded.Aliased = event.Subject.Content.Meets(event.Base.Content)
		encoded.Related = event.Subject.Related(event.Base) && (encoded.Aliased || !areGivenApart(event.Subject.Object(), event.Base.Object()))
		for _, operand := range []timeline.Operand{event.Subject, event.Base} {
			encoded.Operands = append(encoded.Operands, Operand{e.value(operand.Pointer), e.value(operand.Content)})
		}
	}
	e.out.Events = append(e.out.Events, encoded)
	return len(e.out.Events) - 1
}

// areGivenApart holds for two objects that a parameter carries. Only a caller can tell if they are one.
func areGivenApart(a, b *heap.Loc) bool {
	return a != nil && b != nil && isParam(a.Root) && a.Root == b.Root && a.Storage() != b.Storage() && !a.Within(b) && !b.Within(a)
}

// keyOf spells where a node stands among the landmarks, and under which guard.
func keyOf(preceding []int, next timeline.Reach, guard cond.Set) string {
	var key []byte
	for _, list := range [][]int{preceding, next} {
		for _, n := range list {
			key = binary.AppendUvarint(key, uint64(n)+1)
		}
		key = append(key, 0)
	}
	for _, l := range guard {
		key = append(key, byte(l))
	}
	return string(key)
}
