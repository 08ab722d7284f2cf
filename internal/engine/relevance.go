package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// concernsObjects reports whether a dynamic call is worth analysing its package
// again: it takes or returns a part of an API object, or its receiver holds one.
func (f *frame) concernsObjects(c call) bool {
	if c.common == nil {
		return len(c.origins) > 0
	}
	return f.passesObjects(c.common.Signature()) || slices.ContainsFunc(c.args, f.holdsObject)
}

func (f *frame) holdsObject(v *heap.Value) bool {
	isObject := func(term heap.Term) bool {
		return term.Loc.Root.LeadsToCache() || term.Loc.Root.Object().Shape.IsObject()
	}
	return v.AnyTerm(isObject) || v.Mentions(func(root *heap.Root) bool {
		return root.Kind == heap.Alloc && f.state.Load(root.Object()).AnyTerm(isObject)
	})
}

func (p *program) passesObjects(signature *types.Signature) bool {
	return model.Mentions(signature, p.mayHoldObjects)
}

// mayBeGivenObjects is passesObjects, and also holds for a parameter of type any.
func (p *program) mayBeGivenObjects(signature *types.Signature) bool {
	return p.passesObjects(signature) || slices.ContainsFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool {
		return types.Identical(v.Type().Underlying(), types.NewInterfaceType(nil, nil))
	})
}

// mayHoldObjects reports whether t is a part of an API object, or has one in its fields or elements.
func (p *program) mayHoldObjects(t types.Type) bool {
	holds, ok := p.holding[t]
	if ok {
		return holds
	}
	p.holding[t] = false // ends a recursive type
	switch under := t.Underlying().(type) {
	case interface{ Elem() types.Type }:
		holds = p.mayHoldObjects(under.Elem())
	case *types.Struct:
		declared := ssax.TypeName(t)
		holds = model.IsAPIData(t) || (declared == nil || !p.isLibraryPackage(declared.Pkg())) &&
			slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return p.mayHoldObjects(field.Type()) })
	case *types.Interface:
		holds = model.IsObjectInterface(t)
	}
	p.holding[t] = holds
	return holds
}

// noteWanted asks for the summaries of a dependency that is handed an API object
// without knowing its type: generically, or behind an interface.
func (f *frame) noteWanted(object *types.Func, c call) {
	if object == nil || c.common == nil || c.common.IsInvoke() || !f.mayAsk() ||
		object.Pkg() == f.pass.Pkg || f.isLibrary(object) || f.packageFacts[object.Pkg()] != nil || model.IsLogger(object) {
		return
	}
	signature := object.Origin().Signature()
	isGeneric := signature.TypeParams().Len()+signature.RecvTypeParams().Len() > 0
	if isGeneric && (f.passesObjects(c.common.Signature()) || slices.ContainsFunc(c.operands, f.capturesObject)) || f.hidesObject(c) {
		f.wants[object.Pkg().Path()] = true
		f.depend(false)
	}
}

func (f *frame) capturesObject(v ssa.Value) bool {
	closure, ok := v.(*ssa.MakeClosure)
	return ok && slices.ContainsFunc(closure.Bindings, func(captured ssa.Value) bool { return f.mayHoldObjects(captured.Type()) })
}

// hidesObject reports whether a call takes an API object as an interface with methods.
func (f *frame) hidesObject(c call) bool {
	return slices.ContainsFunc(c.operands, func(v ssa.Value) bool {
		iface, ok := v.Type().Underlying().(*types.Interface)
		return ok && !iface.Empty() && f.mayHoldObjects(ssax.Unboxed(v).Type())
	})
}
