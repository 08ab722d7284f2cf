package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A callee is what is known about a function. At most one of effects, fn and
// summary is set, except that the body of a DeepCopy method refines its effects.
type callee struct {
	object  *types.Func
	effects []model.Effect   // from the model
	listed  bool             // the model names it, so its source does not count
	fn      *ssa.Function    // in this package
	closure *ssa.MakeClosure // that makes fn, in the function being interpreted
	summary *summary.Summary
	returns directive.Sharing

	source   Use         // of a summary from a fact
	receiver wiring.Node // the type for which an interface's method is taken to be this one
	wiring   *trace.Step // where the program puts it behind the call
}

func (c callee) isKnown() bool {
	return c.effects != nil || c.fn != nil || c.summary != nil || c.returns != directive.Unstated
}

// isReplayed reports whether a call goes by the callee's summary. A DeepCopy method
// goes by the model, also while its own analysis has not given it a receiver yet.
func (c callee) isReplayed() bool {
	return c.summary != nil && !c.summary.Copier && (!c.listed || c.summary.Params > 0)
}

func (p *program) calleeOf(fn *ssa.Function) callee {
	fn = ssax.Origin(fn)
	object, _ := fn.Object().(*types.Func)
	if isWrapper := fn.Syntax() == nil && len(fn.Blocks) > 0; isWrapper || object == nil {
		if len(fn.Blocks) == 0 {
			return callee{}
		}
		return callee{fn: fn}
	}
	return p.declared(object)
}

// declared looks up a function, or a method of a type or of an interface.
func (p *program) declared(object *types.Func) callee {
	object = object.Origin()
	c, ok := p.callees[object]
	if ok {
		return c
	}
	c = callee{object: object, returns: p.directives[object]}
	c.effects, c.listed = model.Listed(object)
	if object.Pkg() != p.pass.Pkg {
		imported, _ := p.imported(object.Pkg(), ownerOfMethod(object), object.FullName())
		c.summary, c.returns = imported.Summary, imported.Returns
		if c.summary != nil {
			c.source = Use{object.Pkg().Path(), imported.Name}
		}
	} else if fn := p.pkg.Prog.FuncValue(object); fn != nil && len(fn.Blocks) > 0 {
		c.fn = fn
	}
	if c.listed && !model.IsCopier(object) {
		c.fn, c.summary = nil, nil
	} else if !c.listed && c.fn == nil && c.summary == nil {
		c.effects, _ = model.Shaped(object)
	}
	p.callees[object] = c
	return c
}

// An invocation is a method called on a value of an interface type.
type invocation struct {
	receiver types.Type
	method   *types.Func
}

// implementations returns the methods in sight that an invocation may run.
func (p *program) implementations(inv invocation) []callee {
	found, ok := p.implemented[inv]
	if ok {
		return found
	}
	iface, ok := inv.receiver.Underlying().(*types.Interface)
	if ok && !p.isLibrary(inv.method) {
		for _, fn := range p.index.Implementations(iface, inv.method) {
			method := p.calleeOf(fn)
			method.receiver = wiring.OfType(fn.Signature.Recv().Type())
			found = append(found, method)
		}
		found = append(found, p.importedImplementations(iface, inv.method)...)
	}
	p.implemented[inv] = found
	return found
}

func (p *program) isLibrary(fn *types.Func) bool {
	return p.packageFacts[fn.Pkg()] == nil && p.isLibraryPackage(fn.Pkg())
}

// methodsOf returns the named method of each type, or nil if one is not known.
func (p *program) methodsOf(receivers []types.Type, pkg *types.Package, name string) []callee {
	var methods []callee
	for _, t := range receivers {
		var c callee
		if types.IsInterface(t) {
			method, _, _ := types.LookupFieldOrMethod(t, false, pkg, name)
			if method, ok := method.(*types.Func); ok {
				c = p.declared(method)
			}
		} else if fn := p.index.Method(t, pkg, name); fn != nil {
			c = p.calleeOf(fn)
		}
		if !c.isKnown() {
			return nil
		}
		c.receiver = wiring.OfType(t)
		methods = append(methods, c)
	}
	return methods
}

// typesOf returns the types that an interface value has, if all its candidates show one.
func typesOf(v *heap.Value) []types.Type {
	var all []types.Type
	for _, target := range v.Targets() {
		if target.Type == nil {
			return nil
		}
		if pointer := types.NewPointer(target.Type); !slices.ContainsFunc(all, func(t types.Type) bool { return types.Identical(t, pointer) }) {
			all = append(all, pointer)
		}
	}
	return all
}
