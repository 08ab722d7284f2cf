package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A ValueCopy is a variable that only ever gets its struct, a part of an API object, by
// copying it from elsewhere: a range variable, a parameter, or an element that is taken out.
type ValueCopy struct {
	Variable *ssa.Alloc
	Copyings []*ssa.Store
	Edits    []FieldAccess
	// IsHandedOn is set if the variable's address goes where it may be kept.
	IsHandedOn bool

	reads []FieldAccess
}

// A FieldAccess is an instruction that reads or writes a part of a variable.
type FieldAccess struct {
	ssa.Instruction
	Field access.Field
}

// ValueCopies returns those of a function in which it assigns a field.
func ValueCopies(pkg *engine.Package, fn *ssa.Function) []*ValueCopy {
	var copies []*ValueCopy
	for variable := range ssax.Instructions[*ssa.Alloc](fn) {
		if !ssax.Is[*types.Struct](ssax.Indirect(variable.Type())) {
			continue
		}
		c := &ValueCopy{Variable: variable, Copyings: ssax.Stores(variable)}
		if len(c.Copyings) == 0 || slices.ContainsFunc(c.Copyings, func(store *ssa.Store) bool { return !copiesPart(store.Val) }) {
			continue
		}
		if c.collect(pkg, variable, nil); len(c.Edits) > 0 {
			copies = append(copies, c)
		}
	}
	return copies
}

// copiesPart reports whether v is a struct of an API object that goes on to exist elsewhere.
func copiesPart(v ssa.Value) bool {
	switch from := v.(type) {
	case *ssa.UnOp:
		if call, ok := from.X.(*ssa.Call); ok && model.IsCopier(ssax.Callee(call.Common())) || ssax.IsNew(from.X) || ssax.Loaded(v) == nil {
			return false
		}
	case *ssa.Extract:
		if _, isResult := from.Tuple.(*ssa.Call); isResult {
			return false
		}
	case *ssa.Parameter, *ssa.Lookup, *ssa.Index, *ssa.Field:
	default:
		return false
	}
	return IsInAPIType(v)
}

// IsInAPIType reports whether v is of a type that API objects are made of, or is selected from such a value.
func IsInAPIType(v ssa.Value) bool {
	if model.IsAPIPart(v.Type()) {
		return true
	}
	switch v := v.(type) {
	case *ssa.UnOp, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Field, *ssa.Index, *ssa.Lookup, *ssa.Extract, *ssa.Next, *ssa.Range:
		return IsInAPIType(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Call:
		_, isGetter := model.MetadataField(ssax.Callee(v.Common()))
		return isGetter
	}
	return false
}

// collect sorts the uses of an address within the variable.
func (c *ValueCopy) collect(pkg *engine.Package, addr ssa.Value, field access.Field) {
	for _, user := range ssax.Users[ssa.Instruction](addr) {
		use := FieldAccess{user, field}
		switch user := user.(type) {
		case *ssa.FieldAddr:
			c.collect(pkg, user, append(slices.Clip(field), access.Step(ssax.FieldOf(user).Name())))
		case *ssa.IndexAddr:
			c.collect(pkg, user, append(slices.Clip(field), access.Elem))
		case *ssa.MakeInterface:
			c.collect(pkg, user, field)
		case *ssa.UnOp:
			c.reads = append(c.reads, use)
		case *ssa.Store:
			if c.IsHandedOn = c.IsHandedOn || user.Val == addr; addr != c.Variable && user.Addr == addr {
				c.Edits = append(c.Edits, use)
			}
		case *ssa.Call:
			handling := pkg.HandlingOf(user, slices.Index(ssax.Operands(user.Common()), addr))
			c.reads, c.IsHandedOn = append(c.reads, use), c.IsHandedOn || handling == engine.MayKeep
			if handling == engine.OnlyEdits {
				c.Edits = append(c.Edits, use)
			}
		default:
			c.IsHandedOn = true
		}
	}
}

// IsInOriginal reports whether addr is a field in an element of the list that the copy is taken from.
func (c *ValueCopy) IsInOriginal(addr ssa.Value, field access.Field) bool {
	for _, step := range slices.Backward(field) {
		member, ok := addr.(*ssa.FieldAddr)
		if !ok || ssax.FieldOf(member).Name() != string(step) {
			return false
		}
		addr = member.X
	}
	element, ok := addr.(*ssa.IndexAddr)
	return ok && slices.ContainsFunc(c.Copyings, func(copying *ssa.Store) bool {
		source, ok := ssax.Loaded(copying.Val).(*ssa.IndexAddr)
		return ok && isSamePlace(source.X, element.X)
	})
}

// isSamePlace reports whether two values are reached from one by the same fields.
func isSamePlace(a, b ssa.Value) bool {
	fieldOfA, _ := fieldIn(a)
	fieldOfB, _ := fieldIn(b)
	return a == b || baseOf(a) == baseOf(b) && len(fieldOfA) > 0 && slices.Equal(fieldOfA, fieldOfB)
}

// IsRead reports whether anything takes the value of a field, and does more than to test it.
func (c *ValueCopy) IsRead(field access.Field) bool {
	return slices.ContainsFunc(c.reads, func(read FieldAccess) bool {
		load, isLoad := read.Instruction.(*ssa.UnOp)
		return read.Field.Overlaps(field) && (!isLoad || len(ssax.Users[*ssa.BinOp](load)) < len(*load.Referrers()))
	})
}

// IsSeen reports whether anything may look at what an edit has written, before the variable gets its next copy.
func (c *ValueCopy) IsSeen(edit FieldAccess) bool {
	seen := map[*ssa.BasicBlock]bool{}
	var sees func(block *ssa.BasicBlock, from int) bool
	sees = func(block *ssa.BasicBlock, from int) bool {
		for _, instr := range block.Instrs[from:] {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == c.Variable {
				return false
			}
			if slices.ContainsFunc(c.reads, func(read FieldAccess) bool { return read.Instruction == instr && c.observes(read, edit) }) {
				return true
			}
		}
		return slices.ContainsFunc(block.Succs, func(succ *ssa.BasicBlock) bool {
			isNew := !seen[succ]
			seen[succ] = true
			return isNew && sees(succ, 0)
		})
	}
	return sees(edit.Block(), slices.Index(edit.Block().Instrs, edit.Instruction)+1)
}

// observes leaves out the reads that only lead to more writes of the copy's own memory.
func (c *ValueCopy) observes(read, edit FieldAccess) bool {
	if !read.Field.Overlaps(edit.Field) || read.Instruction == edit.Instruction {
		return false
	}
	load, isLoad := read.Instruction.(*ssa.UnOp)
	store, isStore := edit.Instruction.(*ssa.Store)
	if !isLoad || !isStore || len(read.Field) != len(edit.Field) {
		return true
	}
	if ssax.IsAppendedBack(load) {
		return false // whatever sees the result sees the field, and is found further on
	}
	_, onlyWrites := ssax.WritesThrough(load)
	return !onlyWrites || !ssax.IsNew(store.Val) || len(ssax.Users[*ssa.Store](store.Val)) > 1
}
