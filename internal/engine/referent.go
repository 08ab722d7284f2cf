package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A referent is where a path from an argument has led so far: to a part of the
// argument's own value, or to an address. The paths of summaries and of the
// model are both followed this way.
type referent struct {
	value    *heap.Value
	addr     *heap.Value
	inMemory bool
	// behindAccessors is set in the metadata of an Unstructured that is used as
	// a metav1.Object: its setters work, and its getters return copies.
	behindAccessors bool
}

func (p referent) load(state heap.State) *heap.Value {
	switch {
	case p.behindAccessors:
		return nil
	case p.inMemory:
		return state.Deref(p.addr)
	}
	return p.value
}

func (p referent) follow(state heap.State, steps ...access.Step) referent {
	for _, step := range steps {
		switch {
		case step == access.Deref:
			p = referent{addr: p.load(state), inMemory: true}
		case step == access.Rest:
			p = referent{addr: beyond(p.load(state)), inMemory: true}
		case step == access.Addr:
			p = referent{value: p.addr}
		case !p.inMemory:
			p.value = p.value.Field(step)
		case step == access.IfUnstructured:
			p.addr = contentMaps(p.addr)
		case step == access.Meta && isUnstructured(p.addr):
			p = p.follow(state, model.UnstructuredMeta...)
			p.behindAccessors = true
		default:
			p.addr = p.addr.Address(step)
		}
	}
	return p
}

// beyond returns the address of whatever v reaches through its pointers, maps and slices.
func beyond(v *heap.Value) *heap.Value {
	var terms []heap.Term
	for _, term := range v.Alternatives() {
		if term.Loc.Step == access.Addr {
			term.Loc = term.Loc.Parent
		}
		terms = append(terms, heap.Term{Loc: term.Loc.At(access.Rest), If: term.If})
	}
	return heap.Of(terms...)
}

// contentMaps returns the address of the content map of each Unstructured at
// addr. A cached object that shows no type comes from a dynamic lister; the type
// of a parameter is for the caller to tell.
func contentMaps(addr *heap.Value) *heap.Value {
	var maps *heap.Value
	for _, term := range addr.Alternatives() {
		switch object := term.Loc.At(access.Deref); {
		case object.Shape == heap.Unstructured, object.Shape == heap.Unshaped && object.Root.Kind == heap.Cached:
			maps = heap.Join(maps, heap.Of(term).Address(access.Content))
		case object.Shape == heap.Unshaped && object.Root.Kind == heap.Param:
			maps = heap.Join(maps, heap.Of(term).Address(access.IfUnstructured))
		}
	}
	return maps
}

func isUnstructured(pointer *heap.Value) bool {
	return pointer != nil && len(pointer.Terms) > 0 &&
		!slices.ContainsFunc(pointer.Targets(), func(target *heap.Loc) bool { return target.Shape != heap.Unstructured })
}
