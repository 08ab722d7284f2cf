package summary

import (
	"cmp"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A class is a sort of root that has a bound of its own, so that many of one sort
// cost the others nothing.
type class struct {
	kind                             heap.Kind
	isObject, leadsOut, leadsToCache bool
}

// An overflow is one root that stands for many objects of a likeness. Each of its
// fields may hold what that field of any of them holds.
type overflow struct {
	likeness
	root    *heap.Root
	content *heap.Value
	store   int  // one more than the index of its Store
	grown   bool // since that was encoded
}

// A likeness keeps objects apart that are of different types, or hold different things.
type likeness struct {
	isCached bool
	made     heap.TypeDigest
	field    access.Step // the first that leads out
	source   *heap.Root  // the parameter or the cached object that it leads to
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
	o := e.overflowFor(root)
	e.standIns[root] = o.root
	if o.source != nil {
		content := e.Memory.Load(root.Object())
		others := slices.DeleteFunc(slices.Clone(content.Alternatives()), func(term heap.Term) bool { return term.Loc.Root == root })
		own := heap.Struct(heap.Join(o.root.Object().Initial(), heap.Of(others...)), content.Assigned())
		if joined := heap.Join(o.content, own); joined != o.content {
			o.content, o.grown = joined, true
		}
	}
	return o.root
}

func (e *encoder) overflowFor(root *heap.Root) *overflow {
	like := likeness{isCached: root.Kind == heap.Cached}
	if !like.isCached {
		e.sources[root] = nil // its own term leads nowhere new
		like.field, like.source = e.firstSource(e.Memory.Load(root.Object()))
		e.sources[root] = like.source
	}
	find := func() int { return slices.IndexFunc(e.overflows, func(o *overflow) bool { return o.likeness == like }) }
	if like.source != nil {
		like.made, e.out.Widened = root.Made, bound.OnSummaryMemory
		if find() < 0 && len(e.overflows) >= bound.Likenesses && !root.LeadsToCache() {
			like = likeness{}
		}
	}
	if i := find(); i >= 0 {
		return e.overflows[i]
	}
	many := heap.Root{Kind: heap.Alloc, Made: like.made}
	if like.isCached {
		many = heap.Root{Kind: heap.Cached, Origin: root.Origin}
	}
	o := &overflow{likeness: like, root: e.Space.Add(many)}
	e.overflows, e.standIns[o.root] = append(e.overflows, o), o.root
	return o
}

// encodeOverflow lists the content of one that has grown, and reports whether there was one.
func (e *encoder) encodeOverflow() bool {
	i := slices.IndexFunc(e.overflows, func(o *overflow) bool { return o.grown })
	if i < 0 {
		return false
	}
	o := e.overflows[i]
	o.grown = false
	store := Store{e.loc(o.root.Object()), e.value(o.content)}
	if o.store == 0 {
		e.out.Stores = append(e.out.Stores, store)
		o.store = len(e.out.Stores)
	}
	e.out.Stores[o.store-1] = store
	return true
}

// firstSource returns a parameter or a cached object that v leads to, with the field of v that does.
func (e *encoder) firstSource(v *heap.Value) (access.Step, *heap.Root) {
	for _, term := range v.Alternatives() {
		if source := e.sourceOf(term.Loc.Root); source != nil {
			return "", source
		}
	}
	for _, field := range v.Assigned() {
		if _, source := e.firstSource(field.Value); source != nil {
			return field.Step, source
		}
	}
	return "", nil
}

// sourceOf gives one cached object for all of them.
func (e *encoder) sourceOf(root *heap.Root) *heap.Root {
	switch root.Kind {
	case heap.Param:
		return root
	case heap.Cached:
		e.someCached = cmp.Or(e.someCached, root)
		return e.someCached
	}
	source, ok := e.sources[root]
	if !ok {
		e.sources[root] = nil // ends a cycle
		_, source = e.firstSource(e.Memory.Load(root.Object()))
		e.sources[root] = source
	}
	return source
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
