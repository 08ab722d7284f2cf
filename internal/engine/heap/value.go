package heap

import (
	"cmp"
	"iter"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Value is what a variable or a location may hold: one of the terms, with some
// fields replaced. The nil Value refers to nothing. Values are immutable.
type Value struct {
	Terms   []Term  // in the order of their locations' making
	Fields  []Field // by step
	nesting int
	parts   int  // assigned fields at any depth
	guarded bool // some term has a condition, here or in a field
}

func ofSorted(terms []Term) *Value {
	return &Value{Terms: terms, guarded: slices.ContainsFunc(terms, func(term Term) bool { return len(term.If) > 0 })}
}

// A Term is the value that Loc held at first. It is a candidate only where If holds.
type Term struct {
	Loc *Loc
	If  cond.Set
}

// A Field is a part of a struct, an array or a tuple that has been assigned.
type Field struct {
	Step  access.Step
	Value *Value
}

// Initial returns the value that l held at first.
func (l *Loc) Initial() *Value {
	if l.initial == nil {
		both := &struct { // in one allocation
			Value
			term [1]Term
		}{term: [1]Term{{Loc: l}}}
		both.Terms, l.initial = both.term[:], &both.Value
	}
	return l.initial
}

// Value returns the root's own value.
func (r *Root) Value() *Value { return r.Cell.Initial() }

// Of returns a value that is one of the terms.
func Of(terms ...Term) *Value {
	if len(terms) == 0 {
		return nil
	}
	if len(terms) == 1 && len(terms[0].If) == 0 {
		return terms[0].Loc.Initial()
	}
	return ofSorted(widenTerms(sortTerms(terms)))
}

// sortTerms orders the terms, and merges those of one location.
func sortTerms(terms []Term) []Term {
	slices.SortStableFunc(terms, func(a, b Term) int { return cmp.Compare(a.Loc.id, b.Loc.id) })
	distinct := terms[:1]
	for _, term := range terms[1:] {
		if last := &distinct[len(distinct)-1]; last.Loc == term.Loc {
			last.If = last.If.Or(term.If)
		} else {
			distinct = append(distinct, term)
		}
	}
	return distinct
}

// Alternatives returns the terms of v.
func (v *Value) Alternatives() []Term {
	if v == nil {
		return nil
	}
	return v.Terms
}

// Whole returns v without its assigned fields.
func (v *Value) Whole() *Value { return ofSorted(v.Terms) }

// Assigned returns the fields of v that have been replaced.
func (v *Value) Assigned() []Field {
	if v == nil {
		return nil
	}
	return v.Fields
}

func (v *Value) find(step access.Step) (int, bool) {
	return slices.BinarySearchFunc(v.Assigned(), step, func(f Field, step access.Step) int { return cmp.Compare(f.Step, step) })
}

// Assigns reports whether the very field that the path selects has been replaced.
func (v *Value) Assigns(path access.Path) bool {
	for _, step := range path {
		i, ok := v.find(step)
		if !ok {
			return false
		}
		v = v.Fields[i].Value
	}
	return true
}

// Field returns the part of v that the steps select. None of them is Deref.
func (v *Value) Field(steps ...access.Step) *Value {
	for _, step := range steps {
		if i, ok := v.find(step); ok {
			v = v.Fields[i].Value
		} else {
			v = v.At(step)
		}
	}
	return v
}

// At moves each term of v along the steps.
func (v *Value) At(steps ...access.Step) *Value {
	if v == nil {
		return nil
	}
	if len(v.Terms) == 1 && len(v.Terms[0].If) == 0 && v.Terms[0].Loc.Shape != Collection {
		return v.Terms[0].Loc.At(steps...).Initial()
	}
	terms := make([]Term, 0, len(v.Terms))
	for _, term := range v.Terms {
		// The method of a struct does not run on the map or slice next to it in an interface.
		if term.Loc.Shape != Collection || len(steps) == 0 || !steps[0].IsName() {
			terms = append(terms, Term{term.Loc.At(steps...), term.If})
		}
	}
	return Of(terms...)
}

// Address returns a pointer to what the steps select in the storage that v points to.
func (v *Value) Address(steps ...access.Step) *Value {
	return v.At(access.Deref).At(steps...).At(access.Addr)
}

// Targets returns the locations that v may point to.
func (v *Value) Targets() []*Loc {
	var targets []*Loc
	for _, term := range v.Alternatives() {
		targets = append(targets, term.Loc.At(access.Deref))
	}
	return targets
}

// With returns v with one field replaced.
func (v *Value) With(step access.Step, field *Value) *Value {
	if field != nil && field.nesting >= bound.ValueNesting {
		field.noteWidened(bound.OnValueSize)
		field = field.cutTo(0)
	}
	fields := slices.Clone(v.Assigned())
	if i, ok := v.find(step); ok {
		fields[i].Value = field
	} else {
		fields = slices.Insert(fields, i, Field{step, field})
	}
	return Struct(v, fields)
}

// Struct returns the terms of base with the fields, which are sorted.
func Struct(base *Value, fields []Field) *Value {
	if len(fields) == 0 && len(base.Assigned()) == 0 {
		return base
	}
	v := &Value{Terms: base.Alternatives(), Fields: fields}
	v.guarded = slices.ContainsFunc(v.Terms, func(term Term) bool { return len(term.If) > 0 })
	for _, field := range fields {
		v.nesting, v.parts = max(v.nesting, 1), v.parts+1
		if field.Value != nil {
			v.nesting, v.parts = max(v.nesting, field.Value.nesting+1), v.parts+field.Value.parts
			v.guarded = v.guarded || field.Value.guarded
		}
	}
	if v.parts > bound.ValueFields && v.nesting > 1 {
		v.noteWidened(bound.OnValueSize)
		return v.cutTo(v.nesting - 1)
	}
	return v
}

// AnyTerm reports whether test accepts a term, in v or in one of its fields.
func (v *Value) AnyTerm(test func(Term) bool) bool {
	return v != nil && (slices.ContainsFunc(v.Terms, test) ||
		slices.ContainsFunc(v.Fields, func(field Field) bool { return field.Value.AnyTerm(test) }))
}

// Meets reports whether v and w have a candidate in common.
func (v *Value) Meets(w *Value) bool {
	return slices.ContainsFunc(v.Alternatives(), func(s Term) bool {
		return slices.ContainsFunc(w.Alternatives(), func(t Term) bool { return s.Loc == t.Loc })
	})
}

// Mentions reports whether test accepts the root of a term, in v or in one of its fields.
func (v *Value) Mentions(test func(*Root) bool) bool {
	return v.AnyTerm(func(term Term) bool { return test(term.Loc.Root) })
}

// Parts yields v and each of its assigned fields, at any depth, with the path to it.
func (v *Value) Parts() iter.Seq2[access.Path, *Value] {
	return func(yield func(access.Path, *Value) bool) { v.walk(nil, yield) }
}

func (v *Value) walk(path access.Path, yield func(access.Path, *Value) bool) bool {
	if v == nil {
		return true
	}
	return yield(path, v) && !slices.ContainsFunc(v.Fields, func(field Field) bool {
		return !field.Value.walk(path.Then(field.Step), yield)
	})
}

// Shares returns the path by which v reaches l through a pointer, map or slice,
// so that a write to l shows in v.
func (v *Value) Shares(l *Loc) (access.Path, bool) {
	path, ok := v.Includes(l)
	return path, ok && path.Leaves()
}

// Includes is Shares, and also succeeds if v was copied from a struct that l is a part of.
func (v *Value) Includes(l *Loc) (access.Path, bool) {
	for _, term := range v.Alternatives() {
		if term.Loc.Step == access.Addr {
			if path, ok := l.Below(term.Loc.Parent); ok {
				return access.Path{access.Deref}.Then(path...), true
			}
		} else if path, ok := l.Below(term.Loc); ok && !v.replaces(path) {
			return path, true
		}
	}
	for _, field := range v.Assigned() {
		if path, ok := field.Value.Includes(l); ok {
			return access.Path{field.Step}.Then(path...), true
		}
	}
	return nil, false
}

func (v *Value) replaces(path access.Path) bool {
	if len(path) == 0 {
		return false
	}
	_, ok := v.find(path[0])
	return ok
}
