package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// A Function is the analysis that a summary is made from.
type Function struct {
	Params, Captured int
	Results          []*heap.Value
	Space            *heap.Space
	Memory           heap.State
	Graph            *timeline.Graph
	Exits            []*timeline.Node
	Questions        []cond.Question
	Object           func(cond.Object) *heap.Loc
	Repeats          map[*timeline.Event]bool // tell a caller nothing new
	Closure          func(*heap.Root) *Summary
}

// An encoder keeps of a function what its callers can observe. It starts from
// the parameters and the results, and numbers each root and location when it
// first meets it. So memory that a caller cannot reach never enters the summary.
type encoder struct {
	Function
	out   *Summary
	roots map[*heap.Root]int
	locs  map[*heap.Loc]LocID

	storage map[*heap.Root][]*heap.Loc // what the function has stored to, below each root
	pending []*heap.Root               // roots that are numbered, and whose storage is not encoded yet
	fields  int                        // encoded so far, in all values

	counts    map[class]int
	standIns  map[*heap.Root]*heap.Root
	overflows []*overflow

	outward    map[*heap.Root]bool       // the answers of leadsOut
	sources    map[*heap.Root]*heap.Root // and of sourceOf
	someCached *heap.Root
	handedOn   map[*heap.Loc]bool // what these held is returned, or stored elsewhere
	invokes    []*timeline.Event  // the calls that are left to the caller
}

// Encode summarises a function.
func Encode(fn Function) *Summary {
	e := &encoder{
		Function: fn,
		out:      &Summary{Params: fn.Params, Captured: fn.Captured},
		roots:    map[*heap.Root]int{},
		locs:     map[*heap.Loc]LocID{},
		storage:  map[*heap.Root][]*heap.Loc{},
		counts:   map[class]int{},
		standIns: map[*heap.Root]*heap.Root{},
		outward:  map[*heap.Root]bool{},
		sources:  map[*heap.Root]*heap.Root{},
		handedOn: map[*heap.Loc]bool{},
	}
	e.keepApart()
	var params []*heap.Root
	for object := range fn.Memory.All() {
		e.storage[object.Root] = append(e.storage[object.Root], object)
		if object.Root.Kind == heap.Param {
			params = append(params, object.Root)
		}
	}
	for _, param := range params {
		e.root(param)
	}
	for _, result := range fn.Results {
		e.out.Results = append(e.out.Results, e.value(result))
		e.handOn(result, nil)
	}
	e.encodeVariables()
	e.invokes = e.selectInvokes()
	for _, event := range e.invokes {
		e.values(event.Args)
		e.root(event.At.Root) // only the caller knows what a write to the result reaches
	}
	e.encodeStores()
	e.encodeOrder(e.selectEvents())
	for _, q := range fn.Questions {
		e.out.Questions = append(e.out.Questions, Question{q.Param, q.Test, e.loc(fn.Object(q.Object))})
	}
	return e.out
}

func (e *encoder) root(root *heap.Root) int {
	i, ok := e.roots[root]
	if ok {
		return i
	}
	encoded := Root{Kind: root.Kind, Index: root.Index, Name: root.Name, Shape: root.Object().Shape, Made: root.Made, IsAPIData: root.IsAPIData}
	switch {
	case root.Kind == heap.Extracted && !e.handsBack(root):
		encoded.Kind = heap.Unknown
	case root.Kind == heap.Func:
		encoded.Closure = e.closure(root)
	case root.Kind == heap.Cached, root.Kind == heap.Extracted, root.Kind == heap.Unknown && encoded.Shape.IsObject():
		encoded.Origin = e.way(root.Origin)
	}
	i = len(e.out.Roots)
	e.roots[root] = i
	e.out.Roots = append(e.out.Roots, encoded)
	e.pending = append(e.pending, root)
	if root.Key.Mentions(isParam) {
		key := e.value(root.Key)
		e.out.Roots[i].Key = key
	}
	return i
}

func (e *encoder) closure(root *heap.Root) int {
	closure := e.Closure(root)
	if closure == nil {
		return 0
	}
	if i := slices.Index(e.out.closures, closure); i >= 0 {
		return i + 1
	}
	if e.out.Enclosed+closure.size() > bound.EnclosedSize {
		closure = closure.Provisional()
		e.out.Widened = bound.OnSummaryMemory
	}
	e.out.Enclosed += closure.size()
	e.out.closures = append(e.out.closures, closure)
	return len(e.out.closures)
}

func (e *encoder) way(chain *trace.Chain) WayID {
	if chain == nil {
		return 0
	}
	e.out.ways = append(e.out.ways, chain)
	return WayID(len(e.out.ways))
}

func (e *encoder) loc(l *heap.Loc) LocID {
	if l == nil {
		return 0
	}
	isPrivateField := l.IsPrivateField
	if standIn := e.standIn(l.Root); standIn != l.Root {
		l = standIn.Cell.At(l.Path()...)
	}
	id, ok := e.locs[l]
	if !ok {
		encoded := Loc{Root: e.root(l.Root), Parent: e.loc(l.Parent), Step: l.Step, IsPrivateField: isPrivateField}
		e.out.Locs = append(e.out.Locs, encoded)
		id = LocID(len(e.out.Locs))
		e.locs[l] = id
	}
	return id
}

// handsBack reports whether the function only passes on the copy that a getter
// gave it. One that changes the copy, or builds on it, makes something new.
func (e *encoder) handsBack(root *heap.Root) bool {
	return slices.ContainsFunc(e.Results, func(result *heap.Value) bool { return result.Meets(root.Value()) }) &&
		!slices.ContainsFunc(e.Graph.On(root), func(event *timeline.Event) bool { return event.Kind == timeline.Write })
}

func isParam(root *heap.Root) bool { return root.Kind == heap.Param }
