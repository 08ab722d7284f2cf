package engine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
)

// mayOmit is summary.Summary.Omits for a DeepCopy method. One that is written by hand must mirror its receiver.
func (f *frame) mayOmit() bool {
	if !f.isGenerated(f.fn.Pos()) {
		mustTakeNil := model.IsObject(f.fn.Params[0].Type()) && f.fn.Name() == "DeepCopy"
		return !f.mirrorsOriginal(f.fn, nil) || mustTakeNil && !takesNil(f.fn)
	}
	return !startsWhole(f.fn) || slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.Call](f.fn)), func(call *ssa.Call) bool {
		inner := f.summaryOfCopier(ssax.Callee(call.Common()))
		return inner != nil && inner.Omits
	})
}

// startsWhole reports whether fn fills each copy of its receiver's struct at once. One that goes field by field may be older than a field.
func startsWhole(fn *ssa.Function) bool {
	original := ssax.Indirect(fn.Params[0].Type())
	if !ssax.Is[*types.Struct](original) {
		return true
	}
	if len(fn.Params) > 1 {
		return isFilledAtOnce(fn.Params[1], fn.Blocks[0])
	}
	return !slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.Alloc](fn)), func(copied *ssa.Alloc) bool {
		return types.Identical(ssax.Indirect(copied.Type()), original) && !isFilledAtOnce(copied, copied.Block())
	})
}

// summaryOfCopier returns nil for a function that is no DeepCopy method, and for one that is not in sight.
func (f *frame) summaryOfCopier(method *types.Func) *summary.Summary {
	if method == nil || !model.IsCopier(method) {
		return nil
	}
	copier := f.declared(method)
	if a := f.analyses[copier.fn]; a != nil {
		return a.summary
	}
	return copier.summary
}

// mirrorsOriginal reports whether fn copies all of its first parameter, and then only gives each part a clone of itself.
func (f *frame) mirrorsOriginal(fn *ssa.Function, callers []*ssa.Function) bool {
	if len(fn.Blocks) == 0 || len(fn.Params) == 0 || slices.Contains(callers, fn) || len(fn.Params) > 1 && !isFilledAtOnce(fn.Params[1], fn.Blocks[0]) {
		return false
	}
	return allInstructions(fn, func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.Jump, *ssa.ChangeType, *ssa.MakeInterface, *ssa.BinOp:
			return true
		case *ssa.Phi:
			return instr.Comment == "rangeindex"
		case *ssa.Alloc:
			return isFilledAtOnce(instr, instr.Block())
		case *ssa.FieldAddr:
			return ssax.Loaded(instr.X) == nil
		case *ssa.UnOp:
			return instr.Op == token.MUL && ssax.Loaded(instr.X) == nil
		case *ssa.IndexAddr:
			return rangesOver(instr.Index, instr.X)
		case *ssa.If:
			return instr.Block().Comment == "rangeindex.loop" || instr.Block() == fn.Blocks[0] && takesNil(fn)
		case *ssa.Store:
			return isInCopy(instr.Addr) && mirrors(instr.Addr, instr.Val)
		case *ssa.Return:
			return len(instr.Results) == 0 || mirrors(instr.Results[0], fn.Params[0]) || takesNil(fn) && instr.Block() == fn.Blocks[0].Succs[0]
		case *ssa.Call:
			return f.onlyClones(instr, append(slices.Clip(callers), fn))
		}
		return false
	})
}

// onlyClones reports whether a call returns a clone of its operand, or puts one in the same place of the copy.
func (f *frame) onlyClones(call *ssa.Call, callers []*ssa.Function) bool {
	declared, operands := ssax.Callee(call.Common()), call.Call.Args
	if declared == nil || call.Call.IsInvoke() {
		return ssax.LengthOf(call) != nil
	}
	if len(operands) == 0 || len(operands) > 2 || len(operands) == 2 && (isInCopy(operands[0]) || !isInCopy(operands[1]) || !mirrors(operands[1], operands[0])) {
		return false
	}
	mayBeNil := ssax.Is[*types.Pointer](operands[0].Type()) && ssax.Loaded(operands[0]) != nil
	switch own := f.declared(declared); {
	case own.fn != nil && !f.isGenerated(own.fn.Pos()):
		return f.mirrorsOriginal(own.fn, callers) && (!mayBeNil || takesNil(own.fn))
	case model.IsCopier(declared):
		inner := f.summaryOfCopier(declared)
		isKnownToTakeNil := len(operands) == 1 && model.IsWellKnown(model.PathOf(declared.Pkg()))
		return (inner == nil || inner.Copier && !inner.Omits) && (!mayBeNil || isKnownToTakeNil)
	}
	return model.Clones(declared)
}

// takesNil reports whether fn begins by returning nil for a nil original.
func takesNil(fn *ssa.Function) bool {
	entry := fn.Blocks[0]
	if len(entry.Instrs) != 2 || len(entry.Succs) != 2 || ssax.NilOn(entry, entry.Succs[0]) != fn.Params[0] {
		return false
	}
	exit, ok := entry.Succs[0].Instrs[0].(*ssa.Return)
	return ok && len(exit.Results) == 1 && ssax.IsZero(exit.Results[0])
}

// isFilledAtOnce reports whether the block gives the copy a whole value.
func isFilledAtOnce(copied ssa.Value, block *ssa.BasicBlock) bool {
	return slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
		if call, ok := instr.(*ssa.Call); ok {
			return len(call.Call.Args) == 2 && call.Call.Args[1] == copied
		}
		store, ok := instr.(*ssa.Store)
		return ok && store.Addr == copied && placeOf(store.Val) == block.Parent().Params[0]
	})
}

// rangesOver reports whether index is that of a range loop over the list, in the original or in the copy.
func rangesOver(index, list ssa.Value) bool {
	return slices.ContainsFunc(ssax.Users[*ssa.BinOp](index), func(test *ssa.BinOp) bool {
		return test.Block().Comment == "rangeindex.loop" && ssax.LengthOf(test.Y) != nil && mirrors(ssax.LengthOf(test.Y), list)
	})
}

// mirrors reports whether two values stand for the same part, each of the original or of its copy.
func mirrors(a, b ssa.Value) bool {
	b = placeOf(b)
	switch a := placeOf(a).(type) {
	case *ssa.FieldAddr:
		other, ok := b.(*ssa.FieldAddr)
		return ok && ssax.FieldOf(a) == ssax.FieldOf(other) && mirrors(a.X, other.X)
	case *ssa.IndexAddr:
		other, ok := b.(*ssa.IndexAddr)
		return ok && a.Index == other.Index && mirrors(a.X, other.X)
	default:
		return isVariable(a) && isVariable(b)
	}
}

func isVariable(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.Alloc, *ssa.Parameter:
		return true
	}
	return false
}

// isInCopy reports whether an address lies outside the original.
func isInCopy(addr ssa.Value) bool {
	switch place := placeOf(addr).(type) {
	case *ssa.FieldAddr:
		return isInCopy(place.X)
	case *ssa.IndexAddr:
		return isInCopy(place.X)
	default:
		return place != addr.Parent().Params[0]
	}
}

// placeOf returns the address or the variable that v is read or cloned from.
func placeOf(v ssa.Value) ssa.Value {
	switch v := ssax.Unboxed(v).(type) {
	case *ssa.UnOp:
		return placeOf(v.X)
	case *ssa.Call:
		if len(v.Call.Args) == 1 && ssax.LengthOf(v) == nil {
			return placeOf(v.Call.Args[0])
		}
	}
	return ssax.Unboxed(v)
}
