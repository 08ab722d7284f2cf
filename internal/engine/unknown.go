package engine

import (
	"go/types"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/directive"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// callUnknown interprets a call that the engine cannot see into. It writes,
// copies and restores nothing, and it may run the functions that it is given.
// Outside the libraries, it leaves a note that it had the chance to write.
func (f *frame) callUnknown(object *types.Func, c call) []*heap.Value {
	opaque := object == nil || !f.isLibrary(object)
	for i, arg := range c.args {
		operand := c.operand(i)
		if opaque && !model.IsLogger(object) && !c.isVariadic(i) {
			f.escape(arg, timeline.ToUnknownCall, 0)
		}
		switch {
		case operand == nil && c.bringsCache && arg.Mentions(isFunc):
			f.inHandler(func() { f.callValue(arg, callback(nil, cond.None)) })
		case operand == nil && opaque, opaque && mayBeChanged(operand.Type()):
			f.write(arg, timeline.Detail{Manner: timeline.Opaque})
		case operand != nil && ssax.Is[*types.Signature](operand.Type()) && !model.IsHandler(operand.Type()) && arg.Mentions(isFunc):
			f.perhaps(func() { f.callValue(arg, callback(nil, cond.None)) })
		}
	}
	results := make([]*heap.Value, c.results())
	for i := range results {
		if c.common == nil {
			results[i] = f.root(heap.Unknown, i).Value()
		} else if t := c.common.Signature().Results().At(i).Type(); tracked(t) {
			results[i] = f.root(heap.Unknown, i).Value()
			if opaque && c.common.StaticCallee() == nil && mayBeChanged(t) {
				f.write(results[i], timeline.Detail{Manner: timeline.Produces})
			}
		}
	}
	return results
}

// isVariadic reports whether an argument is the list of a ...any parameter, as printing functions have.
func (c call) isVariadic(i int) bool {
	return c.common != nil && c.common.Signature().Variadic() && i == len(c.args)-1
}

func isFunc(root *heap.Root) bool { return root.Kind == heap.Func }

// mayBeChanged leaves out the values that are passed as any, to be printed.
func mayBeChanged(t types.Type) bool {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		return !iface.Empty() && tracked(t)
	}
	return ssax.Is[*types.Pointer](t) || ssax.Is[*types.Map](t)
}

// obey applies a directive to the results of a call or, if it has none that can
// share memory, to the object that it reads into.
func (f *frame) obey(sharing directive.Sharing, c call, results []*heap.Value) []*heap.Value {
	declared := c.common.Signature().Results()
	obeyed := make([]*heap.Value, declared.Len())
	copy(obeyed, results)
	found := false
	for i := range obeyed {
		if t := declared.At(i).Type(); tracked(t) {
			obeyed[i], found = f.stated(sharing, t, i), true
		}
	}
	for i := len(c.args) - 1; i >= 0 && !found; i-- {
		if found = mayBeChanged(c.operands[i].Type()); found {
			if sharing == directive.Fresh {
				f.store(c.args[i], f.state.Deref(f.root(heap.Reply, statedRoots).Value()))
			} else {
				f.readShallow(c.args[i])
			}
		}
	}
	return obeyed
}

// statedRoots sets the roots of a directive apart from those of the callee.
const statedRoots = -100

func (f *frame) stated(sharing directive.Sharing, t types.Type, i int) *heap.Value {
	if sharing == directive.Fresh {
		return f.root(heap.Unknown, statedRoots+i).Value()
	}
	f.cacheReads[f.instr] = true
	cached := f.root(heap.Cached, statedRoots+i).Value()
	element := t
	if collection, ok := ssax.Core(t).(interface{ Elem() types.Type }); ok && !ssax.Is[*types.Pointer](t) {
		element = collection.Elem()
	}
	switch {
	case element != t && !tracked(element) && sharing == directive.Cached:
		return cached // a map or a slice of the object, not a list of objects
	case ssax.Is[*types.Struct](element):
		cached = f.state.Deref(cached)
	case sharing == directive.CachedShallow:
		shallow := f.allocate(statedRoots + i)
		f.store(shallow, f.state.Deref(cached))
		cached = shallow
	}
	if element != t {
		return f.newList(cached, 2*statedRoots+i)
	}
	return cached
}

// readShallow fills an object, or the items of a list, with shallow copies of cached objects.
func (f *frame) readShallow(object *heap.Value) {
	f.cacheReads[f.instr] = true
	content := f.state.Deref(f.root(heap.Cached, statedRoots).Value())
	for _, target := range object.Targets() {
		if model.IsList(target.Type) {
			f.state = f.state.Store(target.At(access.Items), f.newList(content, statedRoots))
		} else {
			f.state = f.state.Store(target, content)
		}
	}
}
