// Package query answers neutral questions about the events of one function: which
// changes an object holds, what it is a copy of, what a request sends. Whether an
// answer amounts to a bug is for the rules to say.
package query

import (
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// Analyzer makes the flows that all rules share.
var Analyzer = &analysis.Analyzer{
	Name:       "aliaslintquery",
	Doc:        "answer the aliaslint rules' questions about each function",
	Requires:   []*analysis.Analyzer{engine.Analyzer},
	ResultType: reflect.TypeFor[*Package](),
	Run: func(pass *analysis.Pass) (any, error) {
		return NewPackage(pass.ResultOf[engine.Analyzer].(*engine.Package)), nil
	},
}

// A Package holds the flows of a package. They remember their answers, so rules
// that run side by side take turns by its lock.
type Package struct {
	sync.Mutex
	*engine.Package
	Flows []*Flow // one for each of Functions
}

// NewPackage returns the flows of the engine's result.
func NewPackage(analysed *engine.Package) *Package {
	p := &Package{Package: analysed}
	for _, fn := range analysed.Functions {
		p.Flows = append(p.Flows, New(fn))
	}
	return p
}

// A Flow is a function, with the events of all that it calls, as the rules see it.
type Flow struct {
	*engine.Function

	touching  map[accessed][]Change
	transfers map[transfer][]*timeline.Event
	changes   map[moment][]Change
	uses      map[*heap.Root][]ssa.Instruction
}

// New returns the flow of a function.
func New(fn *engine.Function) *Flow {
	return &Flow{
		Function: fn, touching: map[accessed][]Change{}, changes: map[moment][]Change{},
		uses: map[*heap.Root][]ssa.Instruction{}, transfers: map[transfer][]*timeline.Event{},
	}
}

// Certain returns the landmarks of one kind whose place in the order is known.
func (f *Flow) Certain(kind timeline.Kind) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(f.Landmarks), func(e *timeline.Event) bool { return e.Kind != kind || e.Uncertain })
}

// MayPrecede is Before, and also holds for events whose order is not known.
func (f *Flow) MayPrecede(a, b *timeline.Event) bool { return a.Node() == b.Node() || f.Before(a, b) }

// Avoiding reports whether a path leads from a to b past none of the events.
func (f *Flow) Avoiding(a, b *timeline.Event, events []*timeline.Event) bool {
	isAvoided := func(node *timeline.Node) bool {
		return slices.ContainsFunc(events, func(e *timeline.Event) bool { return e.Node() == node })
	}
	return !isAvoided(b.Node()) && f.Search(a.Node(), isAvoided).Has(b)
}

// Bypassing is Avoiding for requests, which a path passes whether they succeed or fail.
func (f *Flow) Bypassing(a, b *timeline.Event, requests []*timeline.Event) bool {
	return f.Search(a.Node(), func(node *timeline.Node) bool {
		return node.Rank() >= b.Node().Rank() ||
			slices.ContainsFunc(requests, func(e *timeline.Event) bool { return node == e.Node() || node == e.Node().Refusal })
	}).Has(b)
}

// FromOneCall reports whether the events all come from one callee, whose own
// flow therefore has them together.
func FromOneCall(events ...*timeline.Event) bool {
	call := events[0].Inherited.Call
	return call != 0 && !slices.ContainsFunc(events, func(e *timeline.Event) bool { return e.Inherited.Call != call })
}
