// Package ssax answers small syntactic questions about SSA. None of them is
// about aliasing, which is the engine's job.
package ssax

import (
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Instructions yields the instructions of fn that have type T.
func Instructions[T ssa.Instruction](fn *ssa.Function) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				if instr, ok := instr.(T); ok && !yield(instr) {
					return
				}
			}
		}
	}
}

// Users returns the instructions of type T that use v.
func Users[T ssa.Instruction](v ssa.Value) []T {
	var users []T
	if v.Referrers() != nil {
		for _, instr := range *v.Referrers() {
			if instr, ok := instr.(T); ok {
				users = append(users, instr)
			}
		}
	}
	return users
}

// Stores returns the stores to addr in its own function.
func Stores(addr ssa.Value) []*ssa.Store {
	return slices.DeleteFunc(Users[*ssa.Store](addr), func(store *ssa.Store) bool { return store.Addr != addr })
}

// Loaded returns the address that v is loaded from, or nil.
func Loaded(v ssa.Value) ssa.Value {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// Stored sees through a load of a variable that lives in memory, if the store
// that it reads is plain to see. Otherwise it returns v.
func Stored(v ssa.Value) ssa.Value {
	switch addr := Loaded(v).(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		if store := LastStore(addr, v.(ssa.Instruction)); store != nil {
			return Stored(store.Val)
		}
	}
	return v
}

// LastStore returns the store whose value the variable at addr holds at an instruction, if that is plain to see, or nil.
func LastStore(addr ssa.Value, load ssa.Instruction) *ssa.Store {
	stores := Stores(addr)
	if len(stores) == 0 || changedElsewhere(addr) && !IsError(Indirect(addr.Type())) {
		return nil
	}
	block := load.Block()
	before := block.Instrs[:slices.Index(block.Instrs, load)]
	for {
		for _, instr := range slices.Backward(before) {
			if store, ok := instr.(*ssa.Store); ok && store.Addr == addr {
				return store
			}
		}
		if len(block.Preds) != 1 && len(stores) > 1 || block.Idom() == nil {
			return nil
		}
		block = block.Idom()
		before = block.Instrs
	}
}

// changedElsewhere reports whether a closure or a store to a field can change
// the variable at addr.
func changedElsewhere(addr ssa.Value) bool {
	return SetsAField(addr) || slices.ContainsFunc(Users[*ssa.MakeClosure](addr), func(closure *ssa.MakeClosure) bool {
		captured := closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, addr)]
		return len(Stores(captured)) > 0 || changedElsewhere(captured)
	})
}

// SetsAField reports whether a field of the struct at addr is stored to.
func SetsAField(addr ssa.Value) bool {
	return slices.ContainsFunc(Users[*ssa.FieldAddr](addr), func(field *ssa.FieldAddr) bool { return len(Stores(field)) > 0 })
}

// Pointee returns the only value stored in the variable at v, or else v.
func Pointee(v ssa.Value) ssa.Value {
	if _, ok := v.(*ssa.Alloc); ok {
		if stores := Stores(v); len(stores) == 1 {
			return stores[0].Val
		}
	}
	return v
}

// Reboxed returns the interface value that v is on every path, if it is only asserted to a type and assigned back. Otherwise it returns v.
func Reboxed(v ssa.Value) ssa.Value {
	var origins []ssa.Value
	seen := map[ssa.Value]bool{}
	for queue := []ssa.Value{v}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		if phi, ok := queue[0].(*ssa.Phi); ok {
			queue = append(queue, phi.Edges...)
		} else if assertion := boxedAssertion(queue[0]); assertion != nil {
			queue = append(queue, assertion.X)
		} else {
			origins = append(origins, queue[0])
		}
	}
	if len(origins) != 1 {
		return v
	}
	return origins[0]
}

// boxedAssertion returns x.(T) if v is an interface that has been made of it, or nil.
func boxedAssertion(v ssa.Value) *ssa.TypeAssert {
	box, ok := v.(*ssa.MakeInterface)
	if !ok {
		return nil
	}
	assertion, _ := box.X.(*ssa.TypeAssert)
	return assertion
}

// Unboxed sees through conversions that keep the value.
func Unboxed(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return Unboxed(v.X)
	case *ssa.ChangeInterface:
		return Unboxed(v.X)
	case *ssa.ChangeType:
		return Unboxed(v.X)
	}
	return v
}

// Text returns v's value if it is a constant string.
func Text(v ssa.Value) (string, bool) {
	if c, ok := Unboxed(v).(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
		return constant.StringVal(c.Value), true
	}
	return "", false
}

// IsTrue reports whether v is the constant true.
func IsTrue(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value)
}

// Listed returns the elements of a slice literal or of variadic arguments.
func Listed(v ssa.Value) []ssa.Value {
	slice, ok := v.(*ssa.Slice)
	if !ok {
		return nil
	}
	var elements []ssa.Value
	for _, addr := range Users[*ssa.IndexAddr](slice.X) {
		for _, store := range Stores(addr) {
			elements = append(elements, store.Val)
		}
	}
	return elements
}

// Callee returns the declared function or interface method that call names.
func Callee(call *ssa.CallCommon) *types.Func {
	if call.IsInvoke() {
		return call.Method
	}
	if fn, ok := call.Value.(*ssa.Function); ok {
		object, _ := fn.Object().(*types.Func)
		return object
	}
	return nil
}

// Operands returns the receiver of a call, if it has one, and its arguments.
func Operands(call *ssa.CallCommon) []ssa.Value {
	if call.IsInvoke() {
		return append([]ssa.Value{call.Value}, call.Args...)
	}
	return call.Args
}

// Result returns the value of call's i-th result, or nil if it is not used.
func Result(call *ssa.Call, i int) ssa.Value {
	if call.Call.Signature().Results().Len() == 1 {
		return call
	}
	for _, extract := range Users[*ssa.Extract](call) {
		if extract.Index == i {
			return extract
		}
	}
	return nil
}

// Phis returns the phis at the top of block.
func Phis(block *ssa.BasicBlock) []*ssa.Phi {
	var phis []*ssa.Phi
	for _, instr := range block.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		phis = append(phis, phi)
	}
	return phis
}

// CallOf returns the call that v is a result of.
func CallOf(v ssa.Value) (*ssa.Call, bool) {
	if source := Loaded(v); source != nil {
		v = source
	}
	if extract, ok := v.(*ssa.Extract); ok {
		v = extract.Tuple
	}
	call, ok := v.(*ssa.Call)
	return call, ok
}

// FieldValue returns what the struct literal v, or a pointer to it, has in the
// named field, or nil.
func FieldValue(v ssa.Value, name string) ssa.Value {
	if source := Loaded(v); source != nil {
		v = source
	}
	if _, ok := v.(*ssa.Alloc); !ok {
		return nil
	}
	for _, field := range Users[*ssa.FieldAddr](v) {
		if stores := Stores(field); len(stores) == 1 && FieldOf(field).Name() == name {
			return stores[0].Val
		}
	}
	return nil
}

// IsZero reports whether v is the constant zero value of its type.
func IsZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && (c.Value == nil || slices.Contains([]string{"0", `""`, "false"}, c.Value.ExactString()))
}

// JustLoaded returns the address that v is loaded from, if nothing can write to
// memory between the load and use. Otherwise it returns nil.
func JustLoaded(v ssa.Value, use ssa.Instruction) ssa.Value {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Block() != use.Block() {
		return nil
	}
	instrs := load.Block().Instrs
	for _, instr := range instrs[slices.Index(instrs, ssa.Instruction(load)):] {
		if instr == use {
			return Loaded(load)
		}
		switch instr.(type) {
		case *ssa.Store, *ssa.MapUpdate, *ssa.Call:
			return nil
		}
	}
	return nil
}

// IsFilledLiteral reports whether the variable at addr only serves to build a
// struct literal with some field in it: its fields are set, and then it is loaded once.
func IsFilledLiteral(addr *ssa.Alloc) bool {
	return SetsAField(addr) && len(Stores(addr)) == 0 &&
		!slices.ContainsFunc(*addr.Referrers(), func(user ssa.Instruction) bool { return user.Block() != addr.Block() })
}

// OnlyValue returns what the variable at addr holds, if it is assigned just once. Otherwise it returns nil.
func OnlyValue(addr ssa.Value) ssa.Value {
	if content := Pointee(addr); content != addr && !changedElsewhere(addr) {
		return content
	}
	return nil
}

// Given returns the index of the parameter that v is, or of the captured variable that
// it is read from. Those count after the parameters.
func Given(v ssa.Value) (int, bool) {
	if param, ok := v.(*ssa.Parameter); ok {
		return slices.Index(param.Parent().Params, param), true
	}
	if captured, ok := Loaded(v).(*ssa.FreeVar); ok {
		return len(captured.Parent().Params) + slices.Index(captured.Parent().FreeVars, captured), true
	}
	return 0, false
}

// Variable returns the address of the variable that v is read from, if that lives in memory, or else v.
func Variable(v ssa.Value) ssa.Value {
	switch addr := Loaded(v).(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return addr
	}
	return v
}

// BoolAt returns the constant that v, which may be nil, is or points to. A call
// with one argument is taken to return its address.
func BoolAt(v ssa.Value) (value, isConstant bool) {
	if call, ok := v.(*ssa.Call); ok && len(call.Call.Args) == 1 {
		v = call.Call.Args[0]
	}
	c, ok := Pointee(v).(*ssa.Const)
	return ok && IsTrue(c), ok && c.Value != nil && c.Value.Kind() == constant.Bool
}
