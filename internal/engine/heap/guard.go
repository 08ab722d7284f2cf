package heap

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
)

// Reguard rewrites the guard of every term, and drops those that become impossible.
func (v *Value) Reguard(rewrite func(cond.Set) cond.Set) *Value {
	if v == nil || !v.AnyTerm(func(term Term) bool { return !slices.Equal(rewrite(term.If), term.If) }) {
		return v
	}
	var terms []Term
	for _, term := range v.Terms {
		if guard := rewrite(term.If); !guard.Impossible() {
			terms = append(terms, Term{term.Loc, guard})
		}
	}
	var fields []Field
	for _, field := range v.Fields {
		fields = append(fields, Field{field.Step, field.Value.Reguard(rewrite)})
	}
	return Struct(Of(terms...), fields)
}

// Unless drops the terms whose guards are refuted.
func (v *Value) Unless(refuted func(cond.Set) bool) *Value {
	if v == nil || !v.guarded {
		return v
	}
	return v.Reguard(func(guard cond.Set) cond.Set {
		if refuted(guard) {
			return cond.All(cond.Never)
		}
		return guard
	})
}

// WithNil returns v where the first value of l, which may be nil itself, is known
// to be nil. It only spells that out in the fields that other has assigned, so
// that a join of the two does not bring l's value back.
func (v *Value) WithNil(l *Loc, other *Value) *Value {
	if v == nil || l == nil || v == other {
		return v
	}
	isNil := func(term Term) bool { return term.Loc == l }
	if slices.ContainsFunc(v.Terms, isNil) {
		return Struct(Of(slices.DeleteFunc(slices.Clone(v.Terms), isNil)...), v.Fields)
	}
	for _, field := range other.Assigned() {
		own := v.Field(field.Step)
		if cleared := own.WithNil(l, field.Value); cleared != own {
			v = v.With(field.Step, cleared)
		}
	}
	return v
}

// Guarded returns v as a candidate only where guard holds.
func (v *Value) Guarded(guard cond.Set) *Value {
	if len(guard) == 0 {
		return v
	}
	return v.Reguard(func(set cond.Set) cond.Set { return set.And(guard...) })
}

// Aged guards the terms whose roots are renewed with cond.Earlier.
func (v *Value) Aged(renewed func(*Root) bool) *Value {
	isYoung := func(term Term) bool { return renewed(term.Loc.Root) && !term.If.Has(cond.Earlier) }
	if !v.AnyTerm(isYoung) {
		return v
	}
	terms, fields := slices.Clone(v.Terms), slices.Clone(v.Fields)
	for i, term := range terms {
		if isYoung(term) {
			terms[i].If = term.If.And(cond.Earlier)
		}
	}
	for i := range fields {
		fields[i].Value = fields[i].Value.Aged(renewed)
	}
	return Struct(Of(terms...), fields)
}

// MentionsYoung reports whether v refers to root as the current round of a loop has made it.
func (v *Value) MentionsYoung(root *Root) bool {
	return v.AnyTerm(func(term Term) bool { return term.Loc.Root == root && !term.If.Has(cond.Earlier) })
}
