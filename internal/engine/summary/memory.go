package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// encodeStores lists what the memory of each numbered root holds at the end.
// That numbers more roots, so the objects nearest to the caller come first.
func (e *encoder) encodeStores() {
	for len(e.pending) > 0 || e.encodeOverflow() {
		if len(e.pending) > 0 {
			root := e.pending[0]
			e.pending = e.pending[1:]
			e.encodeMemoryOf(root)
		}
	}
}

func (e *encoder) encodeMemoryOf(root *heap.Root) {
	switch {
	case !e.leadsOut(root), root.Kind == heap.Global:
	case root.Kind != heap.Alloc:
		e.encodeChanges(root)
	default:
		for _, object := range e.storage[root] {
			e.encodeStore(object, e.Memory.Load(object))
		}
	}
}

// encodeChanges lists the fields that have changed in memory that the function has
// not made, so that a caller keeps the rest. Past the bound it keeps the nearest,
// and those that lead to the cache.
func (e *encoder) encodeChanges(root *heap.Root) {
	var changed []*heap.Loc
	for _, object := range e.storage[root] {
		changed = addChanged(changed, object, e.Memory.Load(object))
	}
	if len(changed) > bound.Stores {
		slices.SortStableFunc(changed, func(a, b *heap.Loc) int { return a.Depth() - b.Depth() })
		e.out.Widened = bound.OnSummaryMemory
	}
	for i, l := range changed {
		if content := e.Memory.Load(l); i < bound.Stores || content.Mentions((*heap.Root).LeadsToCache) {
			e.encodeStore(l, content)
		}
	}
}

func addChanged(changed []*heap.Loc, at *heap.Loc, content *heap.Value) []*heap.Loc {
	if terms := content.Alternatives(); len(terms) != 1 || terms[0].Loc != at {
		return append(changed, at)
	}
	for _, field := range content.Assigned() {
		changed = addChanged(changed, at.At(field.Step), field.Value)
	}
	return changed
}

func (e *encoder) encodeStore(at *heap.Loc, content *heap.Value) {
	e.out.Stores = append(e.out.Stores, Store{e.loc(at), e.value(content)})
	e.handOn(content, at.Root)
}

// handOn notes where the parts of v come from, unless that is their new owner.
func (e *encoder) handOn(v *heap.Value, owner *heap.Root) {
	for _, term := range v.Alternatives() {
		if term.Loc.Root != owner && term.Loc.Root.Kind == heap.Param {
			e.handedOn[term.Loc] = true
		}
	}
	for _, field := range v.Assigned() {
		e.handOn(field.Value, owner)
	}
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
		if root := term.Loc.Root; root.Kind == heap.Alloc {
			if allocated++; allocated > bound.NewAlternatives && !root.LeadsToCache() {
				e.noteLoss(root)
				continue
			}
		}
		kept := Term{e.loc(term.Loc), term.If.Keep(cond.Literal.Portable)}
		if !slices.ContainsFunc(encoded.Terms, func(other Term) bool { return other.Loc == kept.Loc && kept.If.Implies(other.If) }) {
			encoded.Terms = append(encoded.Terms, kept)
		}
	}
	isNewStruct := allocated > 0 && allocated == len(v.Terms)
	for _, field := range v.Assigned() {
		switch {
		case isNewStruct && !field.Value.Mentions(e.leadsOut):
			// Unlisted, the field reads as more new memory, which is all that it holds.
		case e.fields >= bound.SummaryFields && len(field.Value.Assigned()) > 0 && !field.Value.Mentions((*heap.Root).LeadsToCache):
			// Unlisted, the struct would seem to hold what it held before.
			encoded.Fields = append(encoded.Fields, Field{Step: field.Step})
			e.out.Widened = bound.OnSummaryMemory
		default:
			e.fields++
			encoded.Fields = append(encoded.Fields, Field{field.Step, e.value(field.Value)})
		}
	}
	return encoded
}

func (e *encoder) noteLoss(root *heap.Root) {
	if e.sourceOf(root) != nil {
		e.out.Widened = bound.OnSummaryMemory
	}
}

// leadsOut reports whether a caller can learn something by following root. New
// memory that is no API object, and only holds more of its kind, tells it nothing.
func (e *encoder) leadsOut(root *heap.Root) bool {
	if slices.ContainsFunc(e.overflows, func(o *overflow) bool { return o.root == root && o.source != nil }) {
		return true
	}
	if root.Kind != heap.Alloc && root.Kind != heap.Unknown {
		return root.Kind != heap.Global || root.IsAPIData
	}
	leads, ok := e.outward[root]
	if !ok {
		e.outward[root] = false // ends a cycle
		leads = root.Object().Shape.IsObject() || root.IsHeldTwice ||
			slices.ContainsFunc(e.storage[root], func(object *heap.Loc) bool { return e.Memory.Load(object).Mentions(e.leadsOut) })
		e.outward[root] = leads
	}
	return leads
}

// encodeVariables lists the objects of the caller's that the function leaves in
// package-level variables, or in a context. Other stores there concern no caller.
func (e *encoder) encodeVariables() {
	for object, content := range e.Memory.All() {
		if object.Root.Kind != heap.Global {
			continue
		}
		for _, l := range addChanged(nil, object, content) {
			if stored := e.Memory.Load(l); stored.AnyTerm(func(term heap.Term) bool {
				return isParam(term.Loc.Root) && term.Loc.At(access.Deref).Shape.IsObject()
			}) {
				e.encodeStore(l, stored)
			}
		}
	}
}
