package heap

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Widen is Join, except that the result nests no deeper than a. A struct that
// holds its like in an interface would nest one deeper with each round of a loop.
func Widen(a, b *Value) *Value {
	if a == nil {
		return b
	}
	return Join(a, b.pruneTo(a.nesting))
}

// pruneTo forgets the fields that lie deeper than nesting, but for those that lead to the cache.
func (v *Value) pruneTo(nesting int) *Value {
	if v == nil || v.nesting <= nesting {
		return v
	}
	var fields []Field
	for _, field := range v.Fields {
		if nesting > 0 || field.Value.Mentions(func(root *Root) bool { return root.Kind == Cached }) {
			fields = append(fields, Field{field.Step, field.Value.pruneTo(max(0, nesting-1))})
		}
	}
	return Struct(Of(slices.Clone(v.Terms)...), fields)
}

// cutTo forgets the fields that lie deeper than nesting. A struct that loses a
// field with a cached object in it may from then on hold that object in any field.
func (v *Value) cutTo(nesting int) *Value {
	if v == nil || v.nesting <= nesting {
		return v
	}
	if nesting == 0 {
		terms := slices.Clone(v.Terms)
		for _, field := range v.Fields {
			field.Value.Mentions(func(root *Root) bool {
				if root.Kind == Cached {
					terms = append(terms, Term{Loc: root.Cell.At(access.Rest)})
				}
				return false
			})
		}
		return Of(terms...)
	}
	fields := slices.Clone(v.Fields)
	for i := range fields {
		fields[i].Value = fields[i].Value.cutTo(nesting - 1)
	}
	return Struct(v, fields)
}

// widenTerms brings sorted terms within the bound. First the terms of each root
// that has many become one. Then the newest go, but none that the caller gave.
// Cached objects, and what holds them, are counted apart, so a value that may
// lead to the cache still does.
func widenTerms(terms []Term) []Term {
	if len(terms) <= bound.Alternatives {
		return terms
	}
	terms[0].Loc.space.widened = bound.OnAlternatives
	widened := make([]Term, 0, len(terms))
	var locs []*Loc
	for i, term := range terms {
		root := term.Loc.Root
		hasSameRoot := func(other Term) bool { return other.Loc.Root == root && other.Loc != root.Cell }
		if term.Loc == root.Cell {
			widened = append(widened, term)
		} else if !slices.ContainsFunc(terms[:i], hasSameRoot) {
			locs = locs[:0]
			for _, other := range terms[i:] {
				if hasSameRoot(other) {
					locs = append(locs, other.Loc)
				}
			}
			if len(locs) > 1 {
				term = Term{Loc: Covering(locs)}
			}
			widened = append(widened, term)
		}
	}
	var kept [3]int // of each sort
	return slices.DeleteFunc(sortTerms(widened), func(term Term) bool {
		sort := 0
		switch root := term.Loc.Root; {
		case root.Kind == Param:
			return false
		case root.Kind == Cached:
			sort = 1
		case root.holdsCached:
			sort = 2
		}
		kept[sort]++
		return kept[sort] > bound.Alternatives
	})
}

// Covering returns one location whose value may refer to all that the values of
// several do. They have one root.
func Covering(locs []*Loc) *Loc {
	outer := locs[0]
	for _, l := range locs {
		if l.Step == access.Addr && l.object != nil {
			l = l.object.Parent // the pointer that leads to the storage
		}
		for !l.Within(outer) || outer.Step == access.Addr {
			outer = outer.Parent
		}
	}
	return outer.At(access.Rest)
}

func (v *Value) noteWidened(reached bound.Reached) {
	v.AnyTerm(func(term Term) bool {
		term.Loc.space.widened = reached
		return true
	})
}

// isCovered reports whether one of the terms has been widened over l.
func isCovered(l *Loc, terms []Term) bool {
	return slices.ContainsFunc(terms, func(term Term) bool {
		return term.Loc.Step == access.Rest && len(term.If) == 0 && l != l.Root.Cell && l.Step != access.Addr && l.Within(term.Loc.Parent)
	})
}
