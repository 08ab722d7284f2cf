package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Sources returns the functions and closures of the package, outside its tests.
func (p *Package) Sources() []*ssa.Function {
	if p.program == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(p.program.funcs), func(fn *ssa.Function) bool { return p.program.hops.inTest(fn.Pos()) })
}

// Targets returns the functions of the package that a call may run itself.
func (p *Package) Targets(call *ssa.CallCommon) []*ssa.Function {
	var targets []*ssa.Function
	switch iface, ok := call.Value.Type().Underlying().(*types.Interface); {
	case call.IsInvoke() && ok && !p.program.isLibrary(call.Method):
		targets = p.program.index.Implementations(iface, call.Method)
	case call.StaticCallee() != nil:
		targets = []*ssa.Function{call.StaticCallee()}
	case !call.IsInvoke():
		for _, item := range p.program.solution.Reaching(p.program.wires.Origins(call.Value), wiring.Func).Items {
			targets = append(targets, p.program.wires.Funcs[item.Name])
		}
	}
	var declared []*ssa.Function
	for _, fn := range targets {
		if fn = p.Declared(fn); fn != nil {
			declared = append(declared, fn)
		}
	}
	return declared
}

// Declared returns the function of the package that fn is, wraps or instantiates, or nil.
func (p *Package) Declared(fn *ssa.Function) *ssa.Function {
	if object, ok := fn.Object().(*types.Func); ok {
		return p.program.declared(object).fn
	}
	if fn.Parent() == nil {
		return nil
	}
	return fn
}

// ReadsCache reports whether an instruction reads a cache, registers a handler, or
// calls a function of another package that lets a cached object out.
func (p *Package) ReadsCache(instr ssa.Instruction) bool {
	call, ok := instr.(ssa.CallInstruction)
	if p.program.cacheReads[instr] || !ok || ssax.Callee(call.Common()) == nil {
		return p.program.cacheReads[instr]
	}
	imported := p.program.declared(ssax.Callee(call.Common())).summary
	return imported != nil && slices.ContainsFunc(imported.Roots, func(root summary.Root) bool { return root.Kind == heap.Cached })
}

// IsForeign reports whether fn is the user's code in another package.
func (p *Package) IsForeign(fn *types.Func) bool {
	return fn.Pkg() != p.program.pass.Pkg && !p.program.isLibrary(fn)
}

// LeftShared returns the paths at which the result of t's DeepCopy method still refers
// to the original. The empty path stands for a method that is no copier at all.
func (p *Package) LeftShared(t types.Type) []access.Path {
	switch copier := p.copierOf(t); {
	case copier == nil:
		return nil
	case copier.Copier:
		return copier.Shares
	}
	return []access.Path{nil}
}

// CopyMayOmit reports whether t's DeepCopy method is in sight, and may leave out a field.
func (p *Package) CopyMayOmit(t types.Type) bool {
	copier := p.copierOf(t)
	return copier != nil && copier.Omits
}

// OnlyFillsSpec reports whether a defaulting method of another package only puts constants in the spec.
func (p *Package) OnlyFillsSpec(method *types.Func) bool {
	imported := p.program.declared(method).summary
	return imported != nil && imported.OnlyFills
}

func (p *Package) copierOf(t types.Type) *summary.Summary {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopy")
	method, ok := found.(*types.Func)
	if !ok {
		return nil
	}
	copier := p.program.declared(method)
	if copier.fn != nil {
		return p.program.summaryOf(copier.fn)
	}
	return copier.summary
}
