// Package query is the engine's account of one function, and the questions that
// rules ask of it.
package query

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// A Flow holds the events of a function and of all that it calls. It remembers
// answers, so it is not safe for concurrent use.
type Flow struct {
	*timeline.Graph
	Func      *ssa.Function
	Landmarks []*timeline.Event
	// Dropped holds the writes to copies from Unstructured getters that nothing uses afterwards.
	Dropped []*timeline.Event
	// MeetsCache is set if a function with dropped writes handles a cached object.
	MeetsCache bool

	layout   *ssax.Layout
	accesses map[*heap.Root][]*timeline.Event // writes and reads
	touching map[accessed][]Change
	changes  map[moment][]Change
	direct   map[departure]*timeline.Future
}

// New returns the flow of fn. Its values say what each SSA value may refer to.
func New(fn *ssa.Function, layout *ssax.Layout, graph *timeline.Graph, values map[ssa.Value]*heap.Value) *Flow {
	f := &Flow{
		Graph: graph, Func: fn, layout: layout,
		accesses: map[*heap.Root][]*timeline.Event{},
		touching: map[accessed][]Change{},
		changes:  map[moment][]Change{},
		direct:   map[departure]*timeline.Future{},
	}
	for _, e := range graph.Events {
		if e.Kind.IsLandmark() {
			f.Landmarks = append(f.Landmarks, e)
		} else {
			f.accesses[e.At.Root] = append(f.accesses[e.At.Root], e)
		}
	}
	f.markDeliberate()
	f.findDropped(values)
	f.MeetsCache = len(f.Dropped) > 0 && meetsCache(values)
	return f
}

// Matters reports whether any rule can find something in the function.
func (f *Flow) Matters() bool {
	return len(f.Dropped) > 0 || slices.ContainsFunc(f.Events, func(e *timeline.Event) bool {
		return e.Kind == timeline.Request || e.Kind == timeline.Compare || ChangesCache(e) != nil
	})
}

// Certain returns the landmarks of one kind whose place in the order is known.
func (f *Flow) Certain(kind timeline.Kind) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(f.Landmarks), func(e *timeline.Event) bool { return e.Kind != kind || e.Uncertain })
}

// ChangesCache returns the location in an informer's cache that e writes, or nil.
func ChangesCache(e *timeline.Event) *heap.Loc {
	if e.Kind == timeline.Write && e.Manner.Visible() && e.At.Root.Kind == heap.Cached {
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

// JudgedInCallee reports whether the events all come from one callee, whose own
// analysis has therefore seen them together.
func JudgedInCallee(events ...*timeline.Event) bool {
	call := events[0].Inherited.Call
	return call != 0 && !slices.ContainsFunc(events, func(e *timeline.Event) bool { return e.Inherited.Call != call })
}
