package ssax

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/model"
)

// IsFailure reports whether an error cannot be nil in a block: it is newly made, or a branch on the way has tested it.
func IsFailure(err ssa.Value, block *ssa.BasicBlock) bool {
	switch made := Stored(err).(type) {
	case *ssa.MakeInterface:
		return true
	case *ssa.Call:
		if callee := Callee(made.Common()); callee != nil && model.MakesError(callee) {
			return true
		}
	}
	return isReachedBy(block, func(test, taken *ssa.BasicBlock) bool {
		return slices.ContainsFunc(test.Succs, func(other *ssa.BasicBlock) bool { return other != taken && isFoundNil(err, test, other) })
	})
}

// PassesOnFailure reports whether a function's i-th result is an error whenever its parameter is.
func PassesOnFailure(param *ssa.Parameter, i int) bool {
	return !slices.ContainsFunc(slices.Collect(Instructions[*ssa.Return](param.Parent())), func(ret *ssa.Return) bool {
		isWithoutError := isReachedBy(ret.Block(), func(test, taken *ssa.BasicBlock) bool { return isFoundNil(param, test, taken) })
		return !isWithoutError && Stored(ret.Results[i]) != param && !IsFailure(ret.Results[i], ret.Block())
	})
}

func isFoundNil(v ssa.Value, test, arm *ssa.BasicBlock) bool {
	tested := NilOn(test, arm)
	return tested != nil && Stored(tested) == Stored(v)
}

// isReachedBy reports whether each way to a block takes one arm of a branch that passes the test.
func isReachedBy(block *ssa.BasicBlock, test func(branch, arm *ssa.BasicBlock) bool) bool {
	for ; block != nil; block = block.Idom() {
		if len(block.Preds) == 1 && test(block.Preds[0], block) {
			return true
		}
	}
	return false
}
