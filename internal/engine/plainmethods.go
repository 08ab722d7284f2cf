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

// mayOmit is summary.Summary.Omits for a DeepCopy method: it must start from the whole original, and then only copy.
func (f *frame) mayOmit() bool {
	if f.isGenerated(f.fn.Pos()) {
		return slices.ContainsFunc(slices.Collect(ssax.Instructions[*ssa.Call](f.fn)), func(call *ssa.Call) bool {
			callee := ssax.Callee(call.Common())
			return callee != nil && model.IsCopier(callee) && f.summaryOfCopier(callee) != nil && f.summaryOfCopier(callee).Omits
		})
	}
	receiver := f.fn.Params[0]
	original := ssax.Indirect(receiver.Type())
	isWhole := !ssax.Is[*types.Struct](original)
	for instr := range ssax.Instructions[ssa.Instruction](f.fn) {
		switch instr := instr.(type) {
		case *ssa.Store:
			isWhole = isWhole || types.Identical(instr.Val.Type(), original) && (instr.Val == receiver || ssax.Loaded(instr.Val) == receiver)
		case *ssa.Call:
			isWhole = isWhole || model.IsCopier(ssax.Callee(instr.Common())) && ssax.Operands(instr.Common())[0] == receiver
		}
	}
	return !isWhole || !f.onlyCopies(f.fn, nil)
}

// onlyCopies reports whether fn, and the helpers that it calls, only give each field a clone of itself.
// A list or a map that is made by hand may be too short, or empty where the original is nil.
func (f *frame) onlyCopies(fn *ssa.Function, callers []*ssa.Function) bool {
	return len(fn.Blocks) > 0 && !slices.Contains(callers, fn) && allInstructions(fn, func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.UnOp, *ssa.Phi, *ssa.Jump, *ssa.Return,
			*ssa.Range, *ssa.Next, *ssa.Extract, *ssa.Lookup, *ssa.ChangeType, *ssa.MakeInterface:
			return true
		case *ssa.Alloc:
			return instr.Comment != "complit"
		case *ssa.MapUpdate:
			_, isRangeKey := instr.Key.(*ssa.Extract)
			return isRangeKey
		case *ssa.Store:
			field, isField := instr.Addr.(*ssa.FieldAddr)
			return !isField || sourceField(instr.Val) == ssax.FieldOf(field)
		case *ssa.BinOp:
			return isCounter(instr.X) || ssax.IsZero(instr.Y) && !ssax.Is[*types.Basic](instr.X.Type())
		case *ssa.If:
			return ssax.Loaded(instr.Cond) == nil
		case *ssa.Call:
			return f.isCopying(instr.Common(), append(slices.Clip(callers), fn))
		}
		return false
	})
}

func (f *frame) isCopying(call *ssa.CallCommon, callers []*ssa.Function) bool {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name() == "len"
	}
	callee := ssax.Callee(call)
	if callee == nil {
		return false
	}
	if !model.IsCopier(callee) {
		helper := f.declared(callee).fn
		return model.Clones(callee) || helper != nil && f.onlyCopies(helper, callers)
	}
	// The user's own method may not take the nil of a field.
	original := ssax.Operands(call)[0]
	if ssax.Is[*types.Pointer](original.Type()) && ssax.Loaded(original) != nil && !model.IsWellKnown(model.PathOf(callee.Pkg())) {
		return false
	}
	inner := f.summaryOfCopier(callee)
	return inner == nil || inner.Copier && !inner.Omits
}

func (f *frame) summaryOfCopier(method *types.Func) *summary.Summary {
	copier := f.declared(method)
	if a := f.analyses[copier.fn]; a != nil {
		return a.summary
	}
	return copier.summary
}

// sourceField returns the field that v is read or copied from, or nil.
func sourceField(v ssa.Value) *types.Var {
	switch v := v.(type) {
	case *ssa.FieldAddr:
		return ssax.FieldOf(v)
	case *ssa.Field:
		return ssax.StructField(v.X.Type(), v.Field)
	case *ssa.UnOp:
		return sourceField(v.X)
	case *ssa.Call:
		if len(v.Call.Args) == 1 {
			return sourceField(v.Call.Args[0])
		}
	}
	return nil
}

func isCounter(v ssa.Value) bool {
	if next, ok := v.(*ssa.BinOp); ok {
		v = next.X
	}
	_, ok := v.(*ssa.Phi)
	return ok
}

// onlyFills is summary.Summary.OnlyFills. That each store is to the field just tested is for its event to say.
func onlyFills(fn *ssa.Function) bool {
	method, ok := fn.Object().(*types.Func)
	return ok && model.IsDefaulter(method) && ssax.HasOnlyLoneIfs(fn) && allInstructions(fn, func(instr ssa.Instruction) bool {
		switch instr := instr.(type) {
		case *ssa.If, *ssa.Jump, *ssa.Return:
			return true
		case *ssa.FieldAddr:
			return instr.X != fn.Params[0] || ssax.FieldOf(instr).Name() == "Spec"
		case *ssa.UnOp:
			return instr.Op == token.MUL
		case *ssa.BinOp:
			return instr.Op == token.EQL && ssax.IsZero(instr.Y)
		case *ssa.Store:
			_, isConstant := instr.Val.(*ssa.Const)
			return isConstant
		}
		return false
	})
}

// allInstructions reports whether each instruction passes the test, and names no package-level variable.
func allInstructions(fn *ssa.Function, test func(ssa.Instruction) bool) bool {
	for instr := range ssax.Instructions[ssa.Instruction](fn) {
		if !test(instr) || slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { _, ok := (*operand).(*ssa.Global); return ok }) {
			return false
		}
	}
	return true
}
