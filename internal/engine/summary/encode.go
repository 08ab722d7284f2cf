package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// What a summary holds at most of the memory that a function makes. Past that,
// callers take the rest for new memory that shares nothing.
const (
	maxNewObjects     = 96
	maxNewAlternative = 4  // new objects that one value may point to
	maxStorageOfRoot  = 96 // the nearest to the root
	maxValueLocs      = 3000
	maxValueFields    = 1000
	maxClosureSize    = 8000 // of all the closures that it hands out, see Summary.size
)

// A Function is the analysis that a summary is made from.
type Function struct {
	Params, Captured int
	Results          []*heap.Value
	Memory           heap.State
	Graph            *timeline.Graph
	Exits            []*timeline.Node
	Repeats          map[*timeline.Event]bool // tell a caller nothing new
	Closure          func(*heap.Root) *Summary
}

// An encoder keeps of a function what its callers can observe.
type encoder struct {
	Function
	out      *Summary
	roots    map[*heap.Root]int
	locs     map[*heap.Loc]LocID
	storage  map[*heap.Root][]*heap.Loc // what has been stored to, below each root
	pending  []*heap.Root               // roots whose storage is yet to be encoded
	links    map[*heap.Root]bool        // memo of leadsOut
	handedOn map[*heap.Loc]bool         // what these held is returned, or stored elsewhere
	invokes  []*timeline.Event          // those that are left to the caller
	fields   int                        // encoded so far, in all values
}

// Encode summarises a function.
func Encode(fn Function) *Summary {
	e := &encoder{
		Function: fn,
		out:      &Summary{Params: fn.Params, Captured: fn.Captured},
		roots:    map[*heap.Root]int{},
		locs:     map[*heap.Loc]LocID{},
		storage:  map[*heap.Root][]*heap.Loc{},
		links:    map[*heap.Root]bool{},
		handedOn: map[*heap.Loc]bool{},
	}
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
	e.invokes = selectInvokes(fn.Graph.Events)
	for _, event := range e.invokes {
		e.values(event.Args)
	}
	e.encodeStores()
	e.encodeOrder(e.selectEvents())
	return e.out
}

func (e *encoder) encodeStores() {
	for made := 0; len(e.pending) > 0; e.pending = e.pending[1:] {
		root := e.pending[0]
		if root.Kind != heap.Param {
			if made++; made > maxNewObjects || root.Kind == heap.Global {
				continue
			}
		}
		storage := e.storage[root]
		if len(storage) > maxStorageOfRoot {
			slices.SortStableFunc(storage, func(a, b *heap.Loc) int { return a.Depth() - b.Depth() })
		}
		for _, object := range storage[:min(len(storage), maxStorageOfRoot)] {
			e.encodeStore(object, e.Memory.Load(object))
		}
	}
}

// encodeStore lists only the fields that changed, so that a caller keeps the rest.
func (e *encoder) encodeStore(at *heap.Loc, content *heap.Value) {
	isNew := at.Root.Kind == heap.Alloc
	if terms := content.Alternatives(); len(terms) != 1 || terms[0].Loc != at || isNew {
		e.out.Stores = append(e.out.Stores, Store{e.loc(at), e.value(content)})
		e.handOn(content, at.Root)
		return
	}
	for _, field := range content.Assigned() {
		e.encodeStore(at.At(field.Step), field.Value)
	}
}

// handOn notes where the parts of v come from, unless that is their new owner.
func (e *encoder) handOn(v *heap.Value, owner *heap.Root) {
	for _, part := range v.Parts() {
		for _, term := range part.Alternatives() {
			if term.Loc.Root != owner {
				e.handedOn[term.Loc] = true
			}
		}
	}
}

func (e *encoder) root(root *heap.Root) int {
	i, ok := e.roots[root]
	if !ok {
		i = len(e.out.Roots)
		e.roots[root] = i
		encoded := Root{Kind: root.Kind, Index: root.Index, Name: root.Name, Shape: root.Object().Shape}
		if root.Kind == heap.Extracted && !e.handsBack(root) {
			encoded.Kind = heap.Unknown
		}
		switch encoded.Kind {
		case heap.Cached, heap.Extracted:
			encoded.Origin = root.Origin
		case heap.Func:
			if closure := e.Closure(root); closure != nil && e.out.Enclosed+closure.size() <= maxClosureSize {
				encoded.Func = closure
				e.out.Enclosed += closure.size()
			}
		default:
		}
		e.out.Roots = append(e.out.Roots, encoded)
		e.pending = append(e.pending, root)
	}
	return i
}

func (e *encoder) loc(l *heap.Loc) LocID {
	if l == nil {
		return 0
	}
	id, ok := e.locs[l]
	if !ok {
		encoded := Loc{Root: e.root(l.Root), Parent: e.loc(l.Parent), Step: l.Step}
		e.out.Locs = append(e.out.Locs, encoded)
		id = LocID(len(e.out.Locs))
		e.locs[l] = id
	}
	return id
}

func (e *encoder) values(values []*heap.Value) []Value {
	var encoded []Value
	for _, v := range values {
		encoded = append(encoded, e.value(v))
	}
	return encoded
}

func (e *encoder) value(v *heap.Value) Value {
	var encoded Value
	allocated := 0
	for _, term := range v.Alternatives() {
		if term.Loc.Root.Kind == heap.Alloc {
			if allocated++; allocated > maxNewAlternative {
				continue
			}
		}
		if len(e.out.Locs) < maxValueLocs || e.locs[term.Loc] != 0 || term.Loc.Root.Kind == heap.Param && term.Loc.Depth() <= 1 {
			encoded.Terms = append(encoded.Terms, Term{e.loc(term.Loc), term.If.Keep(cond.Literal.Portable)})
		}
	}
	for _, field := range v.Assigned() {
		// A field of a new struct that holds only new memory goes without saying.
		if allocated == 0 || allocated < len(v.Terms) || field.Value.Mentions(e.leadsOut) {
			encoded.Fields = append(encoded.Fields, e.field(field))
		}
	}
	return encoded
}

// field leaves a field past the bound empty. Left out, it would seem to hold what it held before.
func (e *encoder) field(field heap.Field) Field {
	if e.fields++; e.fields > maxValueFields {
		return Field{Step: field.Step}
	}
	return Field{field.Step, e.value(field.Value)}
}

// leadsOut reports whether a caller can learn something by following root.
func (e *encoder) leadsOut(root *heap.Root) bool {
	switch root.Kind {
	case heap.Global:
		return false
	case heap.Alloc, heap.Unknown:
	default:
		return true
	}
	leads, ok := e.links[root]
	if !ok {
		e.links[root] = false
		leads = root.Object().Shape.IsObject() ||
			slices.ContainsFunc(e.storage[root], func(object *heap.Loc) bool { return e.Memory.Load(object).Mentions(e.leadsOut) })
		e.links[root] = leads
	}
	return leads
}

// handsBack reports whether the function only passes on the copy that a getter
// gave it. One that changes the copy, or builds on it, makes something new.
func (e *encoder) handsBack(root *heap.Root) bool {
	return slices.ContainsFunc(e.Results, func(result *heap.Value) bool { return result.Meets(root.Value()) }) &&
		!slices.ContainsFunc(e.Graph.Events, func(event *timeline.Event) bool { return event.Kind == timeline.Write && event.At.Root == root })
}
