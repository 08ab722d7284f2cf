package ssax

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Origin returns the generic function that fn instantiates, or else fn.
func Origin(fn *ssa.Function) *ssa.Function {
	if fn.Origin() != nil {
		return fn.Origin()
	}
	return fn
}

// PackageOf returns the package that declares fn, or nil for a closure.
func PackageOf(fn *ssa.Function) *types.Package {
	if fn.Object() == nil {
		return nil
	}
	return fn.Object().Pkg()
}

// Named is Callee, and also returns the package-level variable whose function is called.
func Named(call *ssa.CallCommon) types.Object {
	if global, ok := Loaded(call.Value).(*ssa.Global); ok && !call.IsInvoke() {
		return global.Object()
	}
	if callee := Callee(call); callee != nil {
		return callee
	}
	return nil
}

// Binding returns the variable that a closure captures, or nil for the receiver of a method value.
func Binding(captured *ssa.FreeVar) ssa.Value {
	if fn := captured.Parent(); fn.Parent() != nil {
		for _, closure := range Users[*ssa.MakeClosure](fn) {
			return closure.Bindings[slices.Index(fn.FreeVars, captured)]
		}
	}
	return nil
}

// LoopBody returns the closure that SSA makes of the body of a range-over-func
// loop, if v is one. Otherwise it returns nil.
func LoopBody(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok && closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield" {
		return closure.Fn.(*ssa.Function)
	}
	return nil
}

// LeavesEarly reports whether the body of a range-over-func loop breaks out of it, or returns.
func LeavesEarly(body *ssa.Function) bool {
	for ret := range Instructions[*ssa.Return](body) {
		if !IsTrue(ret.Results[0]) {
			return true
		}
	}
	return false
}

// RangedOver returns the slice or array that v is an element of, if a loop takes
// each in turn. Otherwise it returns nil.
func RangedOver(v ssa.Value) ssa.Value {
	var list, index ssa.Value
	if element, ok := Loaded(v).(*ssa.IndexAddr); ok {
		list, index = element.X, element.Index
	} else if element, ok := v.(*ssa.Index); ok {
		list, index = element.X, element.Index
	}
	if counter, ok := index.(ssa.Instruction); ok && counter.Block().Comment == "rangeindex.loop" {
		return list
	}
	return nil
}
