package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Refill is a parameter that the function replaces with new memory if it is nil. The
// function then writes to that memory, and hands it to nobody.
type Refill struct {
	Param int
	Way   WayID // to the replacement
}

// AddRefill records a Refill.
func (s *Summary) AddRefill(param int, way *trace.Chain) {
	s.ways = append(s.ways, way)
	s.Refills = append(s.Refills, Refill{param, WayID(len(s.ways))})
}

// RootOf returns the root of a location.
func (s *Summary) RootOf(id LocID) Root { return s.Roots[s.Loc(id).Root] }

// IsInPointee reports whether a location lies in the very struct that its root points to.
func (s *Summary) IsInPointee(id LocID) bool {
	path := s.pathOf(id)
	return len(path) > 0 && !path[1:].Leaves()
}

// PathOf returns the steps from a location's root to it.
func (s *Summary) PathOf(id LocID) access.Path { return s.pathOf(id) }

// Drops reports whether the function lets nobody see the map or slice that it gets from a field and
// changes: it neither sets it back afterwards, nor returns, stores or compares it.
func (s *Summary) Drops(field LocID) bool {
	isWithin := func(id LocID) bool {
		for id != 0 && id != field {
			id = s.Loc(id).Parent
		}
		return id == field
	}
	var mentions func(Value) bool
	mentions = func(v Value) bool {
		return slices.ContainsFunc(v.Terms, func(term Term) bool { return term.Loc == field }) ||
			slices.ContainsFunc(v.Fields, func(f Field) bool { return mentions(f.Value) })
	}
	if !s.OnlySignals || slices.Contains(s.PassesOn, s.Loc(field).Step) ||
		slices.ContainsFunc(s.Stores, func(store Store) bool { return store.At != field && mentions(store.Value) }) {
		return false
	}
	isChanged := false
	for _, e := range s.Events {
		switch {
		case e.Kind == timeline.Write && e.At == field && (isChanged || e.Uncertain), e.Kind == timeline.Escape && isWithin(e.At):
			return false
		case e.Kind == timeline.Write && e.At != field && isWithin(e.At):
			isChanged = true
		case slices.ContainsFunc(e.Args, mentions) || slices.ContainsFunc(e.Operands, func(o Operand) bool { return mentions(o.Pointer) }):
			return false
		}
	}
	return true
}
