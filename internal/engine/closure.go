package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
)

func (f *frame) makeClosure(closure *ssa.MakeClosure) *heap.Value {
	root := f.root(heap.Func, 0)
	f.closures[root] = callee{fn: closure.Fn.(*ssa.Function), closure: closure}
	var captured *heap.Value
	for i, binding := range closure.Bindings {
		captured = captured.With(ordinal(i), f.value(binding))
	}
	f.state = f.state.Store(root.Object(), captured)
	return root.Value()
}

func (f *frame) callClosure(root *heap.Root, c call) []*heap.Value {
	target := f.closures[root]
	if target.fn != nil {
		c.callback = c.callback || target.fn.Parent() == f.fn
		target.summary, target.fn = f.summaryOf(target.fn), nil
	}
	if target.summary != nil && !target.listed {
		args := make([]*heap.Value, target.summary.Params+target.summary.Captured)
		copy(args, c.args)
		captured := f.state.Load(root.Object())
		for i := range target.summary.Captured {
			args[target.summary.Params+i] = captured.Field(ordinal(i))
		}
		c.args, c.closure = args, target.closure
		target.summary = f.enterClosure(root, target.summary)
		defer f.leaveClosure()
	}
	return f.apply(target, c)
}

// enterClosure returns what a call of a closure does. One that calls itself
// through a variable makes its calls once, and not again within each of them.
func (f *frame) enterClosure(root *heap.Root, s *summary.Summary) *summary.Summary {
	if i := slices.Index(f.calling, root); i >= 0 && !slices.Contains(f.recursive, root) {
		f.recursive = append(f.recursive, f.calling[i:]...)
	}
	f.calling = append(f.calling, root)
	if !slices.Contains(f.recursive, root) {
		return s
	}
	return f.provisionalOf(s)
}

func (f *frame) leaveClosure() { f.calling = f.calling[:len(f.calling)-1] }

// summaryOfClosure returns what a function value does, or nil if that is not known.
func (f *frame) summaryOfClosure(root *heap.Root) *summary.Summary {
	c := f.closures[root]
	if c.fn != nil {
		c.summary = f.summaryOf(c.fn)
	}
	f.use(c)
	return c.summary
}

// readsCache reports whether root is a function that lets a cached object out.
func (f *frame) readsCache(root *heap.Root) bool {
	s := f.summaryOfClosure(root)
	return s != nil && slices.ContainsFunc(s.Roots, func(r summary.Root) bool { return r.Kind == heap.Cached })
}
