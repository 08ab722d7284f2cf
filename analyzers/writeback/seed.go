package writeback

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// isSeed reports whether the call is only made after a read of that kind has found nothing.
func (u prefilledUpsert) isSeed() bool {
	object := u.get.Subject.Object()
	return object != nil && object.Type != nil && followsNotFound(u.calls(), u.get.Site, object.Type, nil)
}

// followsNotFound reports whether instr, or each call that leads to it, stands in such a branch.
// The functions on the way end a recursion.
func followsNotFound(calls *query.CallGraph, instr ssa.Instruction, kind types.Type, way []*ssa.Function) bool {
	for block := instr.Block(); block != nil; block = block.Idom() {
		if len(block.Preds) == 1 && isNotFoundOn(block.Preds[0], block, kind) {
			return true
		}
	}
	callers := calls.Callers(instr.Parent())
	return len(callers) > 0 && !slices.Contains(way, instr.Parent()) && !slices.ContainsFunc(callers, func(call ssa.CallInstruction) bool {
		return !followsNotFound(calls, call, kind, append(way, instr.Parent()))
	})
}

func isNotFoundOn(from, to *ssa.BasicBlock, kind types.Type) bool {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || to != from.Succs[0] {
		return false
	}
	test, ok := branch.Cond.(*ssa.Call)
	if !ok || !model.TestsForNotFound(ssax.Callee(test.Common())) {
		return false
	}
	read, ok := ssax.CallOf(ssax.Stored(test.Call.Args[0]))
	isOfKind := func(v ssa.Value) bool {
		return v != nil && types.Identical(ssax.Indirect(ssax.Unboxed(v).Type()), kind)
	}
	return ok && (slices.ContainsFunc(read.Call.Args, isOfKind) || isOfKind(ssax.Result(read, 0)))
}
