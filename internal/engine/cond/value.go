package cond

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Of returns the literal that says v is true, or not nil, or not zero.
func (t *Table) Of(v ssa.Value) Literal {
	l, ok := t.literals[v]
	if !ok {
		// The stored value may have been settled.
		if l, ok = t.literals[ssax.Stored(v)]; !ok {
			l = t.derive(ssax.Stored(v))
		}
		t.literals[v] = l
		if t.timeless != nil && t.timeless.uses[t.timeless.Of(v).Positive()] > 1 {
			t.recurring[l.Positive()] = true
		}
	}
	return l
}

func (t *Table) derive(v ssa.Value) Literal {
	if owner := ownerOf(v, model.IsDeletionTimestamp); owner != nil && t.memory != nil {
		if l := t.Deleting(t.memory.Object(owner), v.(ssa.Instruction)); l != None {
			return l
		}
	}
	if l, ok := t.askOf(v, Test{}); ok {
		return l
	}
	switch v := v.(type) {
	case *ssa.Const:
		return Always.When(v.Value != nil && (v.Value.Kind() != constant.Bool || constant.BoolVal(v.Value)))
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeClosure, *ssa.Function, *ssa.FieldAddr, *ssa.MakeInterface:
		return Always
	case *ssa.ChangeInterface:
		return t.Of(v.X)
	case *ssa.Extract:
		if v.Index == 1 && asksForCopier(v.Tuple) {
			return Always
		}
		if assertion, ok := v.Tuple.(*ssa.TypeAssert); ok && v.Index == 1 {
			if test, ok := typeTest(assertion.AssertedType); ok {
				return t.Tested(assertion.X, test, v)
			}
		}
	case *ssa.UnOp:
		if l, ok := t.deriveUnary(v); ok {
			return l
		}
	case *ssa.BinOp:
		if l, ok := t.deriveComparison(v); ok {
			return l
		}
	case *ssa.Call:
		if l, ok := t.deriveCall(v); ok {
			return l
		}
	}
	instr, _ := v.(ssa.Instruction)
	return t.named(t.text(v, bound.ConditionDepth), instr)
}

// asksForCopier reports whether v tests an API object for being a runtime.Object, as each one is. That is
// a metav1.Object, or anything that the test only copies, with no other way for what fails it.
func asksForCopier(v ssa.Value) bool {
	test, ok := v.(*ssa.TypeAssert)
	if !ok || !model.IsRuntimeObject(test.AssertedType) {
		return false
	}
	arms := test.Block().Succs
	return model.IsMetadataInterface(test.X.Type()) || len(arms) == 2 && slices.Equal(arms[0].Succs, arms[1:]) &&
		slices.ContainsFunc(arms[0].Instrs, func(instr ssa.Instruction) bool {
			call, ok := instr.(*ssa.Call)
			return ok && call.Call.IsInvoke() && model.IsCopier(call.Call.Method)
		})
}

func (t *Table) deriveUnary(v *ssa.UnOp) (Literal, bool) {
	if v.Op == token.NOT {
		return t.Of(v.X).Not(), true
	}
	switch addr := v.X.(type) {
	case *ssa.Global:
		return Always, ssax.IsError(v.Type()) // a sentinel error
	case *ssa.Alloc:
		return Always, ssax.IsFilledLiteral(addr)
	}
	return 0, false
}

func (t *Table) deriveComparison(v *ssa.BinOp) (Literal, bool) {
	isEquality := v.Op == token.EQL || v.Op == token.NEQ
	c, isConstant := v.Y.(*ssa.Const)
	switch {
	case isConstant && (c.Value == nil || c.Value.Kind() == constant.Bool):
		return t.Of(v.X).Like(t.Of(c)).When(v.Op == token.EQL), isEquality
	case isConstant:
		if test, truth, ok := testOf(v.Op, c.Value); ok {
			return t.Tested(v.X, test, v).When(truth), true
		}
	case isEquality:
		equal := t.named(t.text(v.X, bound.ConditionDepth)+"=="+t.text(v.Y, bound.ConditionDepth), v)
		return equal.When(v.Op == token.EQL), true
	}
	return 0, false
}

func (t *Table) deriveCall(v *ssa.Call) (Literal, bool) {
	callee, args := ssax.Callee(v.Common()), ssax.Operands(v.Common())
	switch {
	case callee == nil:
		return 0, false
	case model.TestsForZero(callee):
		set := t.Of(ssax.Pointee(args[0]))
		return set.Not(), set != Always // an address says nothing about what is there
	case !ssax.IsError(v.Type()):
		return 0, false
	case model.MakesError(callee):
		return Always, true
	case model.WrapsError(callee):
		return t.Of(args[0]), true
	}
	return 0, false
}

func (t *Table) named(text string, at ssa.Instruction) Literal {
	l, ok := t.byText[text]
	if !ok {
		l = t.Fresh()
		t.byText[text] = l
		if at != nil {
			t.defined[l] = at.Block()
		}
	}
	return l
}

// text spells v so that two evaluations of one pure expression read the same.
func (t *Table) text(v ssa.Value, depth int) string {
	if v = ssax.Stored(v); depth == 0 {
		return v.Name()
	}
	switch v := v.(type) {
	case *ssa.BinOp:
		return "(" + t.text(v.X, depth-1) + v.Op.String() + t.text(v.Y, depth-1) + ")"
	case *ssa.MakeInterface:
		return t.text(v.X, depth)
	case *ssa.Field:
		return fmt.Sprint(t.text(v.X, depth-1), ".", v.Field)
	case *ssa.FieldAddr:
		return fmt.Sprint(t.text(v.X, depth-1), ".", v.Field)
	case *ssa.UnOp:
		if v.Op == token.MUL && t.steady(v.X) {
			return t.reading("*"+t.text(v.X, depth-1), v)
		}
	case *ssa.Call:
		if name, ok := pureCallee(v); ok {
			var args []string
			for _, arg := range ssax.Operands(v.Common()) {
				args = append(args, t.text(arg, depth-1))
			}
			return t.reading(name+"("+strings.Join(args, ",")+")", v)
		}
	}
	return v.Name()
}

// steady reports whether the function itself leaves addr alone, so that two loads from it may give one value.
func (t *Table) steady(addr ssa.Value) bool {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return !t.assigned[ssax.FieldOf(addr).Name()]
	case *ssa.FreeVar:
		return len(ssax.Stores(addr)) == 0
	case *ssa.Global:
		return true
	}
	return false
}

// pureCallee names the callee if its answer is taken to depend on its arguments
// alone: len, or a function that takes no context and returns a bool.
func pureCallee(call *ssa.Call) (string, bool) {
	if builtin, ok := call.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" {
		_, isMap := call.Call.Args[0].Type().Underlying().(*types.Map)
		return "len", !isMap
	}
	callee := ssax.Callee(call.Common())
	if callee == nil || !ssax.IsBool(call.Type()) || slices.ContainsFunc(call.Call.Args, func(arg ssa.Value) bool { return model.IsContext(arg.Type()) }) {
		return "", false
	}
	return callee.FullName(), true
}

// classifiedError returns err if v is a call such as IsNotFound(err), which is
// false for nil.
func classifiedError(v ssa.Value) (ssa.Value, bool) {
	call, ok := v.(*ssa.Call)
	if !ok || len(call.Call.Args) == 0 || !ssax.IsError(call.Call.Args[0].Type()) {
		return nil, false
	}
	callee := ssax.Callee(call.Common())
	return call.Call.Args[0], callee != nil && model.ClassifiesError(callee)
}

func assignedFields(fn *ssa.Function) map[string]bool {
	assigned := map[string]bool{}
	for store := range ssax.Instructions[*ssa.Store](fn) {
		if addr, ok := store.Addr.(*ssa.FieldAddr); ok {
			assigned[ssax.FieldOf(addr).Name()] = true
		}
	}
	return assigned
}
