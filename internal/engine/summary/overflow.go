package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// A class is a sort of root that has a bound of its own, so that many of one sort
// cost the others nothing.
type class struct {
	kind                             heap.Kind
	isObject, leadsOut, leadsToCache bool
}

// An overflow is one root that stands for all those of a class past the bound.
type overflow struct {
	root  *heap.Root
	outer []*heap.Loc // the memory of parameters and of the cache that any of them leads to
}

// standIn returns the root that the summary has for one of the function's.
func (e *encoder) standIn(root *heap.Root) *heap.Root {
	if standIn, ok := e.standIns[root]; ok {
		return standIn
	}
	e.standIns[root] = root
	if !slices.Contains([]heap.Kind{heap.Alloc, heap.Unknown, heap.Copy, heap.Reply, heap.Cached}, root.Kind) {
		return root
	}
	c := class{root.Kind, root.Object().Shape.IsObject(), e.leadsOut(root), root.LeadsToCache()}
	if e.counts[c]++; e.counts[c] <= bound.NewObjects {
		return root
	}
	// What a cached object holds is cached anyway.
	var outer []*heap.Loc
	if root.Kind != heap.Cached {
		outer = e.outerMemory(root)
	}
	i := slices.IndexFunc(e.overflows, func(o *overflow) bool {
		return (o.root.Kind == heap.Cached) == (root.Kind == heap.Cached) && (o.outer == nil) == (outer == nil)
	})
	if i < 0 {
		many := heap.Root{Kind: heap.Alloc}
		if root.Kind == heap.Cached {
			many = heap.Root{Kind: heap.Cached, Origin: root.Origin}
		}
		i, e.overflows = len(e.overflows), append(e.overflows, &overflow{root: e.Space.Add(many)})
		e.standIns[e.overflows[i].root] = e.overflows[i].root
	}
	for _, l := range outer {
		e.overflows[i].outer = withOuter(e.overflows[i].outer, l)
	}
	e.standIns[root] = e.overflows[i].root
	return e.overflows[i].root
}

func (e *encoder) encodeOverflows() {
	for i := 0; i < len(e.overflows); i++ { // encoding one may add another
		if o := e.overflows[i]; o.outer != nil {
			e.out.Stores = append(e.out.Stores, Store{e.loc(o.root.Object()), e.blurred(o.outer)})
		}
	}
}

// blurred encodes a struct past a bound: any of its fields may lead to any of
// the caller's memory, or the cache's, that one of them leads to.
func (e *encoder) blurred(outer []*heap.Loc) Value {
	var encoded Value
	for _, l := range outer {
		e.out.Widened = bound.OnSummaryMemory
		encoded.Terms = append(encoded.Terms, Term{Loc: e.loc(heap.Covering([]*heap.Loc{l}))})
	}
	return encoded
}

// addOuter adds the memory of parameters and of the cache that v leads to.
func (e *encoder) addOuter(outer []*heap.Loc, v *heap.Value) []*heap.Loc {
	for _, term := range v.Alternatives() {
		if kind := term.Loc.Root.Kind; kind == heap.Param || kind == heap.Cached {
			outer = withOuter(outer, term.Loc)
			continue
		}
		for _, l := range e.outerMemory(term.Loc.Root) {
			outer = withOuter(outer, l)
		}
	}
	for _, field := range v.Assigned() {
		outer = e.addOuter(outer, field.Value)
	}
	return outer
}

// withOuter keeps one location for each parameter, and one for the cache.
func withOuter(outer []*heap.Loc, l *heap.Loc) []*heap.Loc {
	switch i := slices.IndexFunc(outer, func(other *heap.Loc) bool {
		return other.Root == l.Root || other.Root.Kind == heap.Cached && l.Root.Kind == heap.Cached
	}); {
	case i < 0:
		return append(outer, l)
	case outer[i] != l && outer[i].Root == l.Root:
		outer[i] = heap.Covering([]*heap.Loc{outer[i], l})
	}
	return outer
}

func (e *encoder) outerMemory(root *heap.Root) []*heap.Loc {
	outer, ok := e.outer[root]
	if !ok {
		e.outer[root] = nil // ends a cycle
		for _, object := range e.storage[root] {
			outer = e.addOuter(outer, e.Memory.Load(object))
		}
		e.outer[root] = outer
	}
	return outer
}

// keepApart exempts the objects of requests and comparisons from the bound: two
// that shared a root would be taken for one.
func (e *encoder) keepApart() {
	for _, event := range e.Graph.Landmarks {
		if event.Kind == timeline.Request || event.Kind == timeline.Compare {
			for _, root := range rootsOf(event) {
				if len(e.standIns) < 2*bound.Landmarks {
					e.standIns[root] = root
				}
			}
		}
	}
}

// isConfused reports whether the summary cannot tell an object of the landmark from others.
func (e *encoder) isConfused(landmark *timeline.Event) bool {
	return slices.ContainsFunc(rootsOf(landmark), func(root *heap.Root) bool { return e.standIn(root) != root })
}

func rootsOf(landmark *timeline.Event) []*heap.Root {
	var roots []*heap.Root
	for _, l := range slices.Concat(landmark.Subject.Objects, landmark.Base.Objects, []*heap.Loc{landmark.At}) {
		if l != nil {
			roots = append(roots, l.Root)
		}
	}
	return roots
}
