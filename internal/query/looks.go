package query

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Looks returns the instructions that may test a field of the operand, or compute something
// from it. Unlike the events of reading, they cover the metadata.
func (f *Flow) Looks(operand *timeline.Operand, change Change) []ssa.Instruction {
	overlaps := func(v ssa.Value) bool {
		return slices.ContainsFunc(f.Values[v].Targets(), func(l *heap.Loc) bool {
			field, ok := operand.FieldOf(l)
			return ok && field.Overlaps(change.Field)
		})
	}
	looks := slices.DeleteFunc(Body(f.SSA), func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.UnOp:
			return instr.Op != token.MUL || !ssax.Is[*types.Basic](instr.Type()) || !overlaps(instr.X)
		case *ssa.Lookup:
			key, _ := ssax.Text(instr.Index)
			return change.Key.Differs(timeline.Key{Text: key}) || !overlaps(instr.X)
		case *ssa.Call:
			_, isBuiltin := instr.Call.Value.(*ssa.Builtin)
			isAsked := ssax.Is[*types.Basic](instr.Type()) && !isBuiltin && change.Field.IsInMap()
			return !isAsked || !slices.ContainsFunc(instr.Call.Args, overlaps)
		}
		return true
	})
	for _, read := range f.Touching(operand, timeline.Read) {
		if _, isByCall := read.Site.(ssa.CallInstruction); isByCall && read.Field.Overlaps(change.Field) {
			looks = append(looks, read.Site)
		}
	}
	return looks
}

// Feeds reports whether what one instruction yields may go into an operand of another.
func Feeds(from, to ssa.Instruction) bool {
	seen := map[ssa.Instruction]bool{}
	var feeds func(ssa.Instruction) bool
	feeds = func(instr ssa.Instruction) bool {
		if seen[instr] {
			return false
		}
		seen[instr] = true
		v, _ := instr.(ssa.Value)
		if store, ok := instr.(*ssa.Store); ok {
			v = store.Addr
			if element, ok := v.(*ssa.IndexAddr); ok {
				v = element.X
			}
		}
		return v != nil && v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool { return user == to || feeds(user) })
	}
	return feeds(from)
}

// IsSurelyLocked reports whether a patch has an optimistic lock on every path: it may
// have one, and the function spells out the options of each patch that it makes.
func (f *Flow) IsSurelyLocked(patch *timeline.Event) bool {
	isSpelledOut := false
	for call := range ssax.Instructions[*ssa.Call](f.SSA) {
		if maker := ssax.Callee(call.Common()); maker != nil && model.KeepsPatchBase(maker) {
			options := ssax.Listed(call.Call.Args[len(call.Call.Args)-1])
			if isSpelledOut = len(options) > 0 && !slices.ContainsFunc(options, func(v ssa.Value) bool { return ssax.Unboxed(v) == v }); !isSpelledOut {
				break
			}
		}
	}
	return isSpelledOut && patch.Is(model.Locked)
}

// Prints reports whether the stretch puts some of the operand's memory in an empty interface, as encoders and printers take it.
func (s Stretch) Prints(operand *timeline.Operand) bool {
	isPrinted := func(v ssa.Value) bool {
		boxing, ok := v.(*ssa.MakeInterface)
		return ok && boxing.Type().Underlying().(*types.Interface).Empty() && !ssax.Is[*types.Basic](boxing.X.Type()) &&
			slices.ContainsFunc(operand.Roots(), func(root *heap.Root) bool { return s.flow.refersTo(boxing.X, root) })
	}
	return slices.ContainsFunc(s.instrs, func(instr ssa.Instruction) bool {
		return slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool { return isPrinted(v) || slices.ContainsFunc(ssax.Listed(v), isPrinted) })
	})
}

// WithCallers returns the instructions of fn, and of the functions that call it.
func (g *CallGraph) WithCallers(fn *ssa.Function) []ssa.Instruction {
	instrs := Body(fn)
	for _, call := range g.Callers(fn) {
		instrs = append(instrs, Body(call.Parent())...)
	}
	return instrs
}

// IsUnderLock reports whether fn, or a function that calls it, uses a lock.
func (g *CallGraph) IsUnderLock(fn *ssa.Function) bool {
	return slices.ContainsFunc(g.WithCallers(fn), func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && ssax.Callee(call.Common()) != nil && model.Synchronises(ssax.Callee(call.Common()))
	})
}

// StoresNonJSON reports whether the package puts a value in a JSON map on which the DeepCopy of an Unstructured panics.
func (g *CallGraph) StoresNonJSON() bool {
	for _, fn := range g.Sources() {
		for update := range ssax.Instructions[*ssa.MapUpdate](fn) {
			if ssax.IsJSONMap(update.Map.Type()) && !model.IsJSON(ssax.Unboxed(update.Value).Type()) {
				return true
			}
		}
	}
	return false
}

// ReadsVersion reports whether the function itself looks at the resourceVersion of any object.
func (f *Flow) ReadsVersion() bool {
	return slices.ContainsFunc(Body(f.SSA), func(instr ssa.Instruction) bool {
		if call, ok := instr.(*ssa.Call); ok {
			return ssax.Callee(call.Common()) != nil && model.IsVersion(ssax.Callee(call.Common()))
		}
		field, ok := instr.(*ssa.FieldAddr)
		return ok && model.IsVersion(ssax.FieldOf(field)) && len(ssax.Users[*ssa.UnOp](field)) > 0
	})
}

// StoresGivenValue reports whether the function itself makes the change, from constants and
// what it reads. A value that it computes, or that a helper chooses, may differ each time.
func (c Change) StoresGivenValue() bool {
	switch site := c.Site.(type) {
	case *ssa.Store:
		return isGiven(site.Val)
	case *ssa.MapUpdate:
		return isGiven(site.Value)
	case *ssa.Call:
		return c.Inherited.Call == 0 && !slices.ContainsFunc(site.Call.Args[min(1, len(site.Call.Args)):], func(arg ssa.Value) bool { return !isGiven(arg) })
	}
	return false
}

func isGiven(v ssa.Value) bool {
	switch v := ssax.Unboxed(v).(type) {
	case *ssa.Call, *ssa.BinOp, *ssa.Phi, *ssa.Extract:
		return false
	case *ssa.Convert:
		return isGiven(v.X)
	case *ssa.UnOp:
		literal, ok := v.X.(*ssa.Alloc)
		return !ok || !slices.ContainsFunc(ssax.Users[*ssa.FieldAddr](literal), func(field *ssa.FieldAddr) bool {
			return slices.ContainsFunc(ssax.Stores(field), func(store *ssa.Store) bool { return ssax.Is[*types.Basic](store.Val.Type()) && !isGiven(store.Val) })
		})
	}
	return true
}
