package summary

import (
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
