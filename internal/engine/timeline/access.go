package timeline

import (
	"iter"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// On returns the writes, reads and escapes of a root's memory.
func (g *Graph) On(root *heap.Root) []*Event {
	if g.byRoot == nil {
		g.byRoot = map[*heap.Root][]*Event{}
		for _, e := range g.Events {
			if !e.Kind.IsLandmark() {
				g.byRoot[e.At.Root] = append(g.byRoot[e.At.Root], e)
			}
		}
	}
	return g.byRoot[root]
}

// Accesses yields the events of one kind on an operand's memory, at any time,
// each with the field of the operand that it concerns.
func (g *Graph) Accesses(operand *Operand, kind Kind) iter.Seq2[*Event, access.Field] {
	return func(yield func(*Event, access.Field) bool) {
		for _, root := range operand.Roots() {
			for _, e := range g.On(root) {
				if e.Kind != kind {
					continue
				}
				if field, ok := operand.FieldOf(e.At); ok && !yield(e, field) {
					return
				}
			}
		}
	}
}

type departure struct {
	node   *Node
	object *heap.Loc
}

// Directly reports whether a path leads from a to b on which no reply overwrites the operand.
func (g *Graph) Directly(a, b *Event, operand *Operand) bool {
	if a.node.rank >= b.node.rank {
		return false
	}
	from := departure{a.node, operand.Object()}
	if g.direct[from] == nil {
		g.direct[from] = g.Future(a, func(node *Node) bool {
			return slices.ContainsFunc(node.Events, func(e *Event) bool { return e.Replies() && e.Subject.Overlaps(*operand) })
		})
	}
	return g.direct[from].Has(b)
}
