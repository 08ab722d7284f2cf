package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/model"
)

// isIdleTest reports whether fn is a test that cannot be one of Package.Functions:
// no test code that it mentions gets a reply, patches or takes a getter's copy.
// Such tests are many, and each replays the largest summaries of its package.
func (p *program) isIdleTest(fn *ssa.Function) bool {
	return p.hops.inTest(fn.Pos()) && !p.mayHandleReplies(fn, map[*ssa.Function]bool{})
}

func (p *program) mayHandleReplies(fn *ssa.Function, seen map[*ssa.Function]bool) bool {
	seen[fn] = true
	for instr := range ssax.Instructions[ssa.Instruction](fn) {
		if call, ok := instr.(ssa.CallInstruction); ok && p.handlesReplies(call.Common()) {
			return true
		}
		for _, operand := range instr.Operands(nil) {
			mentioned, ok := (*operand).(*ssa.Function)
			if !ok {
				continue
			}
			if next := p.calleeOf(mentioned).fn; next != nil && !seen[next] && (next.Syntax() == nil || p.hops.inTest(next.Pos())) && p.mayHandleReplies(next, seen) {
				return true
			}
		}
	}
	return false
}

func (p *program) handlesReplies(call *ssa.CallCommon) bool {
	object := ssax.Callee(call)
	if object == nil {
		global, ok := ssax.Loaded(call.Value).(*ssa.Global)
		if !ok || global.Object() == nil {
			return false
		}
		effects, _ := model.Listed(global.Object())
		return model.OverwritesOrCopies(effects)
	}
	target := p.declared(object)
	if target.fn != nil && !p.hops.inTest(target.fn.Pos()) {
		target.summary = p.summaryOf(target.fn)
	}
	// A method of an interface may be a test's own, or that of an Unstructured.
	onUnstructured, _ := model.OnUnstructured(object)
	return model.OverwritesOrCopies(target.effects) || call.IsInvoke() && (object.Pkg() == p.pass.Pkg && p.hops.inTest(object.Pos()) || model.OverwritesOrCopies(onUnstructured)) ||
		target.summary != nil && slices.ContainsFunc(target.summary.Roots, func(root summary.Root) bool { return root.Kind == heap.Extracted })
}
