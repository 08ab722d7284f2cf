package wiring

import (
	"cmp"
	"slices"
)

// A Solution says which items reach each node of some graphs.
type Solution struct {
	described map[string]bool // the packages that have a graph
	held      map[Node][]*Item
	next      map[Node][]Node
	calls     map[Node][]*Call
	arrived   map[Flow]bool // from the identity of an item to a node
	queue     []arrival
	kept      map[Node][]Kept
}

type arrival struct {
	item *Item // nil for what is unseen
	at   Node
}

// Solve joins the graphs. Where an item starts in several places, the order of
// the graphs decides which of them an answer names.
func Solve(graphs ...*Graph) *Solution {
	s := &Solution{
		described: map[string]bool{}, held: map[Node][]*Item{}, next: map[Node][]Node{},
		calls: map[Node][]*Call{}, arrived: map[Flow]bool{}, kept: lasting(graphs),
	}
	for _, g := range graphs {
		s.described[g.Package] = true
	}
	s.send(nil, Unseen)
	for _, g := range graphs {
		s.add(g)
	}
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		next := s.queue[0]
		for _, to := range s.next[next.at] {
			s.send(next.item, to)
		}
		for _, call := range s.calls[next.at] {
			s.bind(call, next.item)
		}
	}
	return s
}

func (s *Solution) add(g *Graph) {
	for i, seed := range g.Seeds {
		if seed.Item.Kind == Type && !s.described[seed.Item.Package] {
			s.send(nil, seed.Node)
		} else {
			s.send(&g.Seeds[i].Item, seed.Node)
		}
	}
	for _, foreign := range g.Foreign {
		if !s.described[foreign.Package] {
			s.send(nil, foreign.Node)
		}
	}
	for _, flow := range g.Flows {
		s.next[flow.From] = append(s.next[flow.From], flow.To)
	}
	for i, call := range g.Calls {
		for _, callee := range call.Callee {
			s.calls[callee] = append(s.calls[callee], &g.Calls[i])
		}
	}
}

func (s *Solution) send(item *Item, to Node) {
	way := Flow{Unseen, to}
	if item != nil {
		way.From = item.identity()
	}
	if !s.arrived[way] {
		s.arrived[way] = true
		s.held[to] = append(s.held[to], item)
		s.queue = append(s.queue, arrival{item, to})
	}
}

func (s *Solution) connect(from, to Node) {
	s.next[from] = append(s.next[from], to)
	for _, item := range s.held[from] {
		s.send(item, to)
	}
}

// bind passes the arguments of a call to what has reached its callee, and the results back.
func (s *Solution) bind(call *Call, callee *Item) {
	var fn Node
	switch {
	case callee == nil:
		for i := range call.Results {
			s.send(nil, call.Site.result(i))
		}
		return
	case callee.Kind == Type && call.Method != "":
		fn = callee.Node.member(call.Method)
	case callee.Kind == Func && call.Method == "":
		fn = callee.Node
	default:
		return
	}
	for i, origins := range call.Args {
		for _, origin := range origins {
			s.connect(origin, fn.param(i))
		}
	}
	for i := range call.Results {
		s.connect(fn.result(i), call.Site.result(i))
	}
}

// Reaching returns the items of the given kinds that reach one of the nodes, in the order of the source.
func (s *Solution) Reaching(nodes []Node, kinds ...Kind) Answer {
	var answer Answer
	for _, node := range nodes {
		for _, item := range s.held[node] {
			switch {
			case item == nil:
				answer.Unseen = true
			case slices.Contains(kinds, item.Kind) && !answer.has(item.identity()):
				answer.Items = append(answer.Items, *item)
			}
		}
	}
	slices.SortStableFunc(answer.Items, func(a, b Item) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Name, b.Name)) })
	return answer
}

// lasting returns what is kept, by holder. It leaves out what a function keeps
// for a caller in sight, and the holders whose object is replaced by a copy.
func lasting(graphs []*Graph) map[Node][]Kept {
	isCalled, isRecopied := map[Node]bool{}, map[Node]bool{}
	for _, g := range graphs {
		for _, fn := range g.Called {
			isCalled[fn] = true
		}
		for _, holder := range g.Recopied {
			isRecopied[holder] = true
		}
	}
	all := map[Node][]Kept{}
	for _, g := range graphs {
		for _, kept := range g.Kept {
			isKnown := slices.ContainsFunc(all[kept.Holder], func(other Kept) bool { return slices.Equal(other.Path, kept.Path) })
			if !isCalled[kept.By] && !isRecopied[kept.Holder] && !isKnown {
				all[kept.Holder] = append(all[kept.Holder], kept)
			}
		}
	}
	return all
}
