package heap

import (
	"iter"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

const pageSize = 32

type entry struct {
	object *Loc
	value  *Value
}

type page [pageSize]entry

// A State is the content of memory at one point. Storage that it does not list
// still holds its initial value. States are immutable and share their pages, so
// a join costs only as much as the two sides differ.
type State struct{ pages []*page }

func (s State) page(i int) *page {
	if i < len(s.pages) && s.pages[i] != nil {
		return s.pages[i]
	}
	return &emptyPage
}

var emptyPage page

// Listed returns the content of a storage, if it has been stored to.
func (s State) Listed(object *Loc) (*Value, bool) {
	e := s.page(object.slot / pageSize)[object.slot%pageSize]
	return e.value, e.object == object
}

// All yields the storage that has been stored to, with its content.
func (s State) All() iter.Seq2[*Loc, *Value] {
	return func(yield func(*Loc, *Value) bool) {
		for i := range s.pages {
			for _, e := range s.page(i) {
				if e.object != nil && !yield(e.object, e.value) {
					return
				}
			}
		}
	}
}

// Load returns what l holds.
func (s State) Load(l *Loc) *Value {
	if l.object != nil {
		if content, ok := s.Listed(l.object); ok {
			path, _ := l.Below(l.object)
			return content.Field(path...)
		}
	}
	return l.Initial()
}

// Deref returns what the steps select in the storage that pointer points to.
func (s State) Deref(pointer *Value, steps ...access.Step) *Value {
	var loaded *Value
	for _, term := range pointer.Alternatives() {
		loaded = Join(loaded, s.Load(term.Loc.At(access.Deref).At(steps...)).Guarded(term.If))
	}
	return loaded
}

// Store returns the state after l has been overwritten.
func (s State) Store(l *Loc, v *Value) State {
	if l.object == nil || l.Step == access.Rest {
		return s
	}
	path, _ := l.Below(l.object)
	return s.set(l.object, replaced(s.Load(l.object), path, v))
}

// Add returns the state after v may have been stored in l.
func (s State) Add(l *Loc, v *Value) State {
	old := s.Load(l)
	if l.Root.Kind == Alloc && old == l.Initial() {
		old = nil // a new allocation holds nothing
	}
	return s.Store(l, Join(old, v))
}

func replaced(outer *Value, path access.Path, v *Value) *Value {
	if len(path) == 0 {
		return v
	}
	return outer.With(path[0], replaced(outer.Field(path[0]), path[1:], v))
}

func (s State) set(object *Loc, v *Value) State {
	if space := object.space; object.slot == 0 {
		space.objects = append(space.objects, object)
		object.slot = len(space.objects)
	}
	i := object.slot / pageSize
	changed := *s.page(i)
	changed[object.slot%pageSize] = entry{object, v}
	pages := make([]*page, max(len(s.pages), i+1))
	copy(pages, s.pages)
	pages[i] = &changed
	return State{pages}
}

// Join returns a state that is s where ifS holds and t where ifT holds, and
// whether that says more than s.
func (s State) Join(t State, ifS, ifT cond.Set) (State, bool) {
	return s.Merge(t, func(a, b *Value) *Value { return Join(a.Guarded(ifS), b.Guarded(ifT)) })
}

// Merge is Join with a rule of the caller's for the storage in which s and t differ.
func (s State) Merge(t State, join func(a, b *Value) *Value) (State, bool) {
	pages := make([]*page, max(len(s.pages), len(t.pages)))
	changed := false
	for i := range pages {
		pages[i] = s.page(i)
		if s.page(i) == t.page(i) {
			continue
		}
		joined := *s.page(i)
		for j, other := range t.page(i) {
			joined[j] = joined[j].merge(other, join)
		}
		if joined != *s.page(i) {
			pages[i], changed = &joined, true
		}
	}
	return State{slices.Clip(pages)}, changed
}

func (e entry) merge(other entry, join func(a, b *Value) *Value) entry {
	if e == other {
		return e
	}
	object := e.object
	if object == nil {
		object = other.object
	}
	return entry{object, join(e.content(object), other.content(object))}
}

func (e entry) content(object *Loc) *Value {
	switch {
	case e.object != nil:
		return e.value
	case object.Root.Kind == Alloc && object.Parent == object.Root.Cell && object.Step == access.Deref:
		return nil // not allocated on this path
	}
	return object.Initial()
}

// Forget undoes the stores to what root points to, for a root that a later
// round of a loop makes anew.
func (s State) Forget(root *Root) State {
	if _, ok := s.Listed(root.Object()); ok {
		return s.set(root.Object(), root.Object().Initial())
	}
	return s
}
