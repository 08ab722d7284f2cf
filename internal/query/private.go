package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// IsPrivate reports whether the function makes the operand itself, and nothing but
// its own statements can reach it until it returns: no closure, holder or callee keeps it.
func (f *Flow) IsPrivate(operand *timeline.Operand) bool {
	if len(operand.Objects) != 1 {
		return false
	}
	root := operand.Object().Root
	if root.Kind != heap.Alloc && root.Kind != heap.Copy || root.Origin == nil || root.Origin.Next != nil {
		return false
	}
	for instr := range ssax.Instructions[ssa.Instruction](f.SSA) {
		if f.isGiven(instr, root) && f.mayKeep(instr, root) {
			return false
		}
	}
	return true
}

// IsReachableAfter reports whether anything may look at the operand once the call that causes an event is over.
func (f *Flow) IsReachableAfter(operand *timeline.Operand, e *timeline.Event) bool {
	if !f.IsPrivate(operand) {
		return true
	}
	block := e.Site.Block()
	later := slices.Clone(block.Instrs[slices.Index(block.Instrs, e.Site)+1:])
	seen := map[*ssa.BasicBlock]bool{}
	for queue := slices.Clone(block.Succs); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next], later, queue = true, append(later, next.Instrs...), append(queue, next.Succs...)
		}
	}
	return slices.ContainsFunc(later, func(instr ssa.Instruction) bool { return f.isGiven(instr, operand.Object().Root) })
}

func (f *Flow) refersTo(v ssa.Value, root *heap.Root) bool {
	return f.Values[v].Mentions(func(other *heap.Root) bool { return other == root })
}

// isGiven reports whether an operand of instr refers to root's memory.
func (f *Flow) isGiven(instr ssa.Instruction, root *heap.Root) bool {
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return f.refersTo(*operand, root) })
}

func (f *Flow) mayKeep(instr ssa.Instruction, root *heap.Root) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return f.refersTo(instr.Val, root) && !f.refersTo(instr.Addr, root)
	case *ssa.MapUpdate:
		return f.refersTo(instr.Value, root) || f.refersTo(instr.Key, root)
	case *ssa.Send, *ssa.Select, *ssa.MakeClosure, *ssa.Defer, *ssa.Go:
		return true
	case *ssa.Call:
		return f.calleeMayKeep(instr, root)
	}
	return false
}

func (f *Flow) calleeMayKeep(instr *ssa.Call, root *heap.Root) bool {
	call := instr.Common()
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name() == "append"
	}
	if callee := ssax.Callee(call); callee != nil && model.IsCopier(callee) {
		return false
	}
	if isLibraryCall(call) {
		// The standard library has containers, and the others say in the model what they keep.
		pkg := ssax.Callee(call).Pkg()
		return pkg != nil && model.IsStandard(pkg.Path()) ||
			slices.ContainsFunc(f.On(root), func(e *timeline.Event) bool { return e.Site == instr && e.Kind == timeline.Escape })
	}
	isOwnMethod := call.Signature().Recv() != nil && !call.IsInvoke() && f.refersTo(call.Args[0], root)
	if bodyOf(call.Value) == nil && !isOwnMethod {
		return true
	}
	// A callee needs somewhere to put it: another argument, a result or a global.
	return slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return !isPlainData(arg.Type()) }) ||
		slices.ContainsFunc(slices.Collect(call.Signature().Results().Variables()), func(result *types.Var) bool {
			return !ssax.IsError(result.Type()) && !ssax.Is[*types.Basic](result.Type())
		}) ||
		reaches([]ssa.Instruction{instr}, map[*ssa.Function]bool{}, func(inner ssa.Instruction) bool { return yields(inner) || namesGlobal(inner) })
}

func namesGlobal(instr ssa.Instruction) bool {
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { _, ok := (*operand).(*ssa.Global); return ok })
}
