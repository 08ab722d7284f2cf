package heap

import (
	"cmp"
	"iter"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A State is the content of memory at one point. Storage that it does not list
// still holds its initial value. States are immutable and share their parts, so
// a join costs only as much as the two sides differ.
type State struct{ shelf shelf }

// Listed returns the content of a storage, if it has been stored to.
func (s State) Listed(object *Loc) (*Value, bool) {
	e := s.shelf.at(object.slot)
	return e.value, e.object == object
}

// All yields the storage that has been stored to, with its content.
func (s State) All() iter.Seq2[*Loc, *Value] {
	return func(yield func(*Loc, *Value) bool) {
		s.shelf.entries(func(e entry) bool { return yield(e.object, e.value) })
	}
}

// Load returns what l holds.
func (s State) Load(l *Loc) *Value {
	if l.object != nil {
		if content, ok := s.Listed(l.object); ok {
			return partAt(content, l)
		}
	}
	return l.Initial()
}

// partAt selects l in the content of its storage.
func partAt(content *Value, l *Loc) *Value {
	if l == l.object {
		return content
	}
	return partAt(content, l.Parent).Field(l.Step)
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
	space := object.space
	if object.slot == 0 {
		space.slots++
		object.slot = space.slots
	}
	if space.cached && !object.Root.holdsCached {
		object.Root.holdsCached = v.Mentions((*Root).LeadsToCache)
	}
	return State{s.shelf.with(object.slot, entry{object, v})}
}

// Join returns a state that may be either s or t, and whether that says more than s.
func (s State) Join(t State) (State, bool) { return s.Merge(t, Join) }

// Merge is Join with a rule of the caller's for the storage in which s and t differ.
func (s State) Merge(t State, join func(a, b *Value) *Value) (State, bool) {
	merged, changed := s.shelf.merge(t.shelf, func(a, b entry) entry {
		object := cmp.Or(a.object, b.object)
		return entry{object, join(a.content(object), b.content(object))}
	})
	return State{merged}, changed
}

func (e entry) content(object *Loc) *Value {
	switch {
	case e.object != nil:
		return e.value
	case (object.Root.Kind == Alloc || object.Root.Kind == Func) && object.Parent == object.Root.Cell && object.Step == access.Deref:
		return nil // not allocated on this path
	}
	return object.Initial()
}

// Forget undoes the stores to what root points to, for a root that a later
// round of a loop makes anew.
func (s State) Forget(root *Root) State {
	if content, ok := s.Listed(root.Object()); ok && content != root.Object().Initial() {
		return s.set(root.Object(), root.Object().Initial())
	}
	return s
}
