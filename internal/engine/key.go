package engine

import (
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// keyOf returns the map key that v is, or the type of the condition that it is.
func (f *frame) keyOf(v ssa.Value) timeline.Key {
	if v == nil {
		return timeline.Key{}
	}
	v = ssax.Unboxed(ssax.Stored(v))
	if text, ok := ssax.Text(v); ok {
		return timeline.Key{Text: text}
	}
	if conditionType := ssax.FieldValue(v, model.ConditionKey); conditionType != nil {
		return f.keyOf(conditionType)
	}
	if call, ok := ssax.CallOf(v); ok {
		return f.entries[call]
	}
	if elements := ssax.Listed(v); len(elements) == 1 {
		return f.keyOf(elements[0])
	}
	if param, ok := ssax.Given(v); ok {
		return timeline.Key{Param: timeline.Param(param + 1)}
	}
	switch v := v.(type) {
	case *ssa.Convert:
		return f.keyOf(v.X)
	case *ssa.Alloc:
		if content := ssax.Pointee(v); content != v && ssax.Loaded(content) != v {
			return f.keyOf(content)
		}
	case *ssa.UnOp:
		return f.keyOf(v.X)
	}
	if condition := conditionOf(v); condition != nil {
		return f.keyOf(condition)
	}
	return timeline.Key{}
}

// conditionOf returns the condition whose type v is, or is the address of, or nil.
func conditionOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.UnOp:
		return conditionOf(v.X)
	case *ssa.FieldAddr:
		if model.IsConditionKey(ssax.Indirect(v.X.Type()), v.Field) {
			return v.X
		}
	case *ssa.Field:
		if model.IsConditionKey(v.X.Type(), v.Field) {
			return v.X
		}
	}
	return nil
}

// keyAt puts the key of a callee in the terms of its caller.
func (f *frame) keyAt(c call, key timeline.Key) timeline.Key {
	if key.Param == 0 {
		return key
	}
	return f.keyOf(c.operand(int(key.Param) - 1))
}

// noteEntry records that the current instruction looks up or builds a condition.
func (f *frame) noteEntry(key timeline.Key) {
	if key != (timeline.Key{}) {
		f.entries[f.instr] = key
	}
}

// noteSearch records a test such as conditions[i].Type == wanted.
func (f *frame) noteSearch(test *ssa.BinOp) {
	for _, sides := range [][2]ssa.Value{{test.X, test.Y}, {test.Y, test.X}} {
		if conditionOf(sides[0]) != nil {
			f.noteEntry(f.keyOf(sides[1]))
		}
	}
}

// entry returns the one condition that the function is about, if there is just one.
func (f *frame) entry() (only timeline.Key) {
	for _, key := range f.entries {
		if only != (timeline.Key{}) && key != only {
			return timeline.Key{}
		}
		only = key
	}
	return only
}

// isInConditions reports whether l is, or lies in, a list of conditions.
func isInConditions(l *heap.Loc) bool { return l.Through(access.Conditions) }
