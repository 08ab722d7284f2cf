package ssax

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// ZeroOn returns a value that is zero, empty or missing whenever control passes from
// one block to the other, or nil. For a branch on a call, that is the call.
func ZeroOn(from, to *ssa.BasicBlock) ssa.Value {
	branch, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If)
	if !ok || from.Succs[0] == from.Succs[1] {
		return nil
	}
	taken := to == from.Succs[0]
	switch test := branch.Cond.(type) {
	case *ssa.BinOp:
		if !IsZero(test.Y) || taken != (test.Op == token.EQL || test.Op == token.LEQ) || test.Op == token.LSS || test.Op == token.GEQ {
			return nil
		}
		return cmp.Or(LengthOf(test.X), test.X)
	case *ssa.Call:
		if taken {
			return test
		}
	case *ssa.Extract: // the ok of a lookup
		if !taken {
			return test
		}
	}
	return nil
}

// NilOn is ZeroOn for the references through which nothing can be written: nil
// ones and empty slices.
func NilOn(from, to *ssa.BasicBlock) ssa.Value {
	v := ZeroOn(from, to)
	if v == nil {
		return nil
	}
	if test, ok := from.Instrs[len(from.Instrs)-1].(*ssa.If).Cond.(*ssa.BinOp); ok && (test.X == v || Is[*types.Slice](v.Type())) {
		return v
	}
	return nil
}

// LengthOf returns the value whose length v is, or nil.
func LengthOf(v ssa.Value) ssa.Value {
	if length, ok := v.(*ssa.Call); ok && isBuiltin(length, "len") {
		return length.Call.Args[0]
	}
	return nil
}

func isBuiltin(call *ssa.Call, name string) bool {
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == name
}

// IsSwitchedOff reports whether a deferred closure does nothing if the function leaves at exit:
// it begins with the test of a flag, and that has been given the value on which it returns.
func IsSwitchedOff(deferred *ssa.Defer, exit ssa.Instruction) bool {
	closure, ok := Stored(deferred.Call.Value).(*ssa.MakeClosure)
	if !ok {
		return false
	}
	entry := closure.Fn.(*ssa.Function).Blocks[0]
	branch, ok := entry.Instrs[len(entry.Instrs)-1].(*ssa.If)
	if !ok || len(entry.Instrs) != 2 {
		return false
	}
	flag, ok := Loaded(branch.Cond).(*ssa.FreeVar)
	if !ok {
		return false
	}
	store := LastStore(Binding(flag), exit)
	if store == nil {
		return false
	}
	isSet, isConstant := BoolAt(store.Val)
	arm := entry.Succs[1]
	if isSet {
		arm = entry.Succs[0]
	}
	return isConstant && onlyReturns(arm)
}

func onlyReturns(block *ssa.BasicBlock) bool {
	return !slices.ContainsFunc(block.Instrs, func(instr ssa.Instruction) bool {
		switch instr.(type) {
		case *ssa.RunDefers, *ssa.Return:
			return false
		}
		return true
	})
}

// HasOnlyLoneIfs reports whether each branch of fn decides no more than one block, as an if without an else or a return does.
func HasOnlyLoneIfs(fn *ssa.Function) bool {
	return !slices.ContainsFunc(fn.Blocks, func(block *ssa.BasicBlock) bool {
		return len(block.Succs) == 2 && !slices.Equal(block.Succs[0].Succs, block.Succs[1:])
	})
}

// RunsForAllInputs reports whether only tests of an error or of a package-level flag stand before an instruction.
func RunsForAllInputs(instr ssa.Instruction) bool {
	return !isReachedBy(instr.Block(), func(branch, _ *ssa.BasicBlock) bool { return testsInput(branch) })
}

func testsInput(block *ssa.BasicBlock) bool {
	branch, ok := block.Instrs[len(block.Instrs)-1].(*ssa.If)
	if !ok {
		return false
	}
	_, isFlag := Loaded(branch.Cond).(*ssa.Global)
	return !isFlag && !TestsError(branch)
}

// TestsError reports whether a branch compares an error.
func TestsError(branch *ssa.If) bool {
	test, ok := branch.Cond.(*ssa.BinOp)
	return ok && IsError(test.X.Type())
}

// ShortCircuits returns the left operands of the || or && that a phi is the value of.
func ShortCircuits(phi *ssa.Phi) (operands []ssa.Value) {
	for _, pred := range phi.Block().Preds {
		if branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If); ok && (phi.Comment == "||" || phi.Comment == "&&") {
			operands = append(operands, branch.Cond)
		}
	}
	return operands
}
