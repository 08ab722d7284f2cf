package heap

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Join returns a value that may be either a or b. If b adds nothing, that is a itself.
func Join(a, b *Value) *Value {
	if b == nil || a == b {
		return a
	}
	if a == nil {
		return b
	}
	terms, grew := joinTerms(a.Terms, b.Terms)
	var fields []Field
	for i, j := 0, 0; i < len(a.Fields) || j < len(b.Fields); {
		var step access.Step
		if j == len(b.Fields) || i < len(a.Fields) && a.Fields[i].Step <= b.Fields[j].Step {
			step = a.Fields[i].Step
			i++
		} else {
			step, grew = b.Fields[j].Step, true
		}
		if j < len(b.Fields) && b.Fields[j].Step == step {
			j++
		}
		own := a.Field(step)
		fields = append(fields, Field{step, Join(own, b.Field(step))})
		grew = grew || fields[len(fields)-1].Value != own
	}
	if !grew {
		return a
	}
	if fields == nil && equalTerms(terms, b.Terms) {
		return b
	}
	joined := Struct(ofSorted(terms), fields)
	if joined.nesting < b.nesting && Equal(joined, a) {
		return a // all that b adds has been cut off
	}
	return joined
}

// joinTerms merges two sorted lists, and reports whether that says more than the first.
func joinTerms(a, b []Term) (joined []Term, grew bool) {
	if len(b) > 0 {
		b[0].Loc.space.steps += len(a) + len(b)
	}
	joined = a
	i := 0
	for _, term := range b {
		for i < len(joined) && joined[i].Loc.id < term.Loc.id {
			i++
		}
		isNew := i == len(joined) || joined[i].Loc != term.Loc
		if !isNew && term.If.Implies(joined[i].If) || isNew && isCovered(term.Loc, a) {
			continue
		}
		if !grew {
			joined, grew = append(make([]Term, 0, len(a)+len(b)), a...), true
		}
		if isNew {
			joined = slices.Insert(joined, i, term)
		} else {
			joined[i].If = joined[i].If.Or(term.If)
		}
	}
	if len(joined) > bound.Alternatives {
		joined = widenTerms(joined)
		grew = !equalTerms(joined, a)
	}
	return joined, grew
}

// Equal reports whether two values say the same.
func Equal(a, b *Value) bool {
	return a == b || equalTerms(a.Alternatives(), b.Alternatives()) && slices.EqualFunc(a.Assigned(), b.Assigned(), func(f, g Field) bool {
		return f.Step == g.Step && Equal(f.Value, g.Value)
	})
}

func equalTerms(a, b []Term) bool {
	return slices.EqualFunc(a, b, func(s, t Term) bool { return s.Loc == t.Loc && slices.Equal(s.If, t.If) })
}
