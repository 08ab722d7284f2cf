package cond

import (
	"fmt"

	"golang.org/x/tools/go/ssa"
)

// Memory is what the interpreter knows, and conditions depend on. A Table asks
// only about instructions that have been interpreted.
type Memory interface {
	// Object identifies the API object that pointer leads to, or to whose metadata.
	Object(pointer ssa.Value) Object
	// IsGiven reports whether the caller gave the object.
	IsGiven(Object) bool
	// DeletionChange returns the last instruction before at that may set the
	// object's deletion timestamp, or nil.
	DeletionChange(object Object, at ssa.Instruction) ssa.Instruction
	// Changes reports whether what a load or a call reads may be written between
	// an earlier one that reads the same, and itself.
	Changes(earlier, later ssa.Instruction) bool
}

// Deleting returns the literal that says the object has a deletion timestamp when at runs.
func (t *Table) Deleting(object Object, at ssa.Instruction) Literal {
	if object == 0 {
		return None
	}
	change := t.memory.DeletionChange(object, at)
	if change == nil && t.memory.IsGiven(object) {
		if l, ok := t.ask(Question{Object: object}); ok {
			return l
		}
	}
	l := t.named(fmt.Sprintf("deleting %d since %p", object, change), at)
	t.recurring[l] = true // a callee may ask too
	return l
}

// reading names the value that a load or a call gives, where expression says what
// it reads. It is that of the last such read if the memory is still the same.
func (t *Table) reading(expression string, read ssa.Instruction) string {
	if t.memory == nil {
		return expression
	}
	name, ok := t.readings[read]
	if ok {
		return name
	}
	name = read.(ssa.Value).Name()
	if earlier := t.lastRead[expression]; earlier != nil && !t.memory.Changes(earlier, read) {
		name = t.readings[earlier]
	}
	t.readings[read], t.lastRead[expression] = name, read
	return name
}
