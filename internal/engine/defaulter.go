package engine

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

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
