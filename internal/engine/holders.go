package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Holder is a field of an API object that has been given a reference, or a struct that holds some.
type Holder struct {
	Object *heap.Loc
	Field  access.Field
	Place  *heap.Loc
	Holds  *heap.Loc // whose first value is in the place

	value *heap.Value
}

// reaches reports whether a write to l shows in the holder's object.
func (h Holder) reaches(l *heap.Loc) bool {
	if h.Holds.Step == access.Addr {
		return l.Within(h.Holds.Parent)
	}
	path, ok := l.Below(h.Holds)
	return ok && path.Leaves() && !h.value.Assigns(path[:1])
}

// Narrowed returns the holder of the very map or slice that a written entry is in.
func (h Holder) Narrowed(entry *heap.Loc) Holder {
	if entry.Step != access.Elem || entry.Parent.Step != access.Deref {
		return h
	}
	collection := entry.Parent.Parent
	path, ok := collection.Below(h.Holds)
	if !ok {
		return h
	}
	h.Field, h.Place, h.Holds = slices.Concat(h.Field, access.FieldOf(path)), h.Place.At(path...), collection
	if path.Leaves() {
		h.Place = collection
	}
	return h
}

// IsOfPods reports whether the holder is a selector, or the metadata of a pod template.
func (h Holder) IsOfPods() bool { return model.IsSelector(h.Field) || model.IsPodMetadata(h.Field) }

// holdersIn lists the holders of a state.
func holdersIn(state heap.State) []Holder {
	walk := holderWalk{state: state}
	for storage, content := range state.All() {
		if storage.Shape.IsObject() {
			walk.object, walk.entered = storage, walk.entered[:0]
			walk.visit(storage, nil, content)
		}
	}
	return walk.holders
}

type holderWalk struct {
	state   heap.State
	object  *heap.Loc
	entered []*heap.Root
	holders []Holder
}

func (w *holderWalk) visit(place *heap.Loc, path access.Path, v *heap.Value) {
	for _, term := range v.Alternatives() {
		root := term.Loc.Root
		isNew := root.Kind == heap.Alloc && term.Loc == root.Cell
		if term.Loc == place || root.Kind == heap.Alloc && !isNew && !term.Loc.Through(access.Addr) {
			continue
		}
		w.holders = append(w.holders, Holder{w.object, access.FieldOf(path), place, term.Loc, v})
		if !isNew || len(path) >= bound.PathSteps || slices.Contains(w.entered, root) {
			continue
		}
		if content, ok := w.state.Listed(root.Object()); ok && !root.Object().Shape.IsObject() {
			w.entered = append(w.entered, root)
			w.visit(root.Object(), path.Then(access.Deref), content)
		}
	}
	for _, field := range v.Assigned() {
		if field.Value != nil {
			w.visit(place.At(field.Step), path.Then(field.Step), field.Value)
		}
	}
}
