package query

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// IsSeenAfter reports whether anything can look at the memory that a write has
// changed: the function reads it afterwards, or hands it on.
func (f *Flow) IsSeenAfter(write *timeline.Event) bool {
	root := write.At.Root
	if _, ok := f.uses[root]; !ok {
		f.uses[root] = f.usesOf(root)
	}
	return root.IsKept || slices.ContainsFunc(f.uses[root], func(use ssa.Instruction) bool { return f.observes(use, write) })
}

// usesOf returns the instructions that do more with root's memory than find
// their way in it or change it.
func (f *Flow) usesOf(root *heap.Root) []ssa.Instruction {
	refers := func(v ssa.Value) bool {
		return f.Values[v].Mentions(func(other *heap.Root) bool { return other == root })
	}
	holds := func(addr ssa.Value) bool {
		return isVariable(addr) && slices.ContainsFunc(ssax.Stores(addr), func(store *ssa.Store) bool { return refers(store.Val) })
	}
	mentions := func(v ssa.Value) bool {
		closure, isClosure := ssax.Unboxed(v).(*ssa.MakeClosure)
		return refers(v) || holds(ssax.Unboxed(v)) || isClosure && slices.ContainsFunc(closure.Bindings, holds)
	}
	var uses []ssa.Instruction
	for instr := range ssax.Instructions[ssa.Instruction](f.SSA) {
		if slices.ContainsFunc(f.consumed(instr, root, mentions), mentions) {
			uses = append(uses, instr)
		}
	}
	return uses
}

// isVariable reports whether addr is that of a local map or slice, or of an interface with one in it.
func isVariable(addr ssa.Value) bool {
	_, isLocal := addr.(*ssa.Alloc)
	return isLocal && !ssax.Is[*types.Struct](ssax.Indirect(addr.Type())) && !ssax.Is[*types.Array](ssax.Indirect(addr.Type()))
}

func (f *Flow) consumed(instr ssa.Instruction, root *heap.Root, mentions func(ssa.Value) bool) []ssa.Value {
	switch instr := instr.(type) {
	case *ssa.Store:
		if !mentions(instr.Addr) && !isVariable(instr.Addr) {
			return []ssa.Value{instr.Val}
		}
	case *ssa.MapUpdate:
		if !mentions(instr.Map) {
			return []ssa.Value{instr.Value}
		}
	case *ssa.Send:
		return []ssa.Value{instr.X}
	case *ssa.Return:
		return instr.Results
	case *ssa.Range:
		return []ssa.Value{instr.X}
	case *ssa.UnOp:
		if !isVariable(instr.X) {
			return []ssa.Value{instr.X}
		}
	case *ssa.Lookup:
		if ssax.Is[*types.Basic](instr.Type()) {
			return []ssa.Value{instr.X}
		}
	case ssa.CallInstruction:
		writes := slices.ContainsFunc(f.On(root), func(e *timeline.Event) bool { return e.Site == instr && e.Kind == timeline.Write && e.Manner.Visible() })
		if !writes || len(f.eventsAt(instr, root)) > 0 {
			return append([]ssa.Value{instr.Common().Value}, instr.Common().Args...)
		}
	}
	return nil
}

// eventsAt returns what a call does besides writing to root.
func (f *Flow) eventsAt(instr ssa.Instruction, root *heap.Root) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(f.Events), func(e *timeline.Event) bool {
		return e.Site != instr || e.Kind == timeline.Escape && e.At.Root != root || e.Kind == timeline.Read || e.Kind == timeline.Write && (e.At.Root == root || e.At.Root.Kind == heap.Alloc)
	})
}

// observes reports whether use can see the write. Memory that is stored
// somewhere can be seen from there at any time.
func (f *Flow) observes(use ssa.Instruction, write *timeline.Event) bool {
	switch use := use.(type) {
	case *ssa.Store, *ssa.MapUpdate, *ssa.Send, *ssa.Defer:
		return true
	case *ssa.UnOp, *ssa.Lookup:
		return f.Layout.Precedes(write.Site, use) && !f.inOneLoop(write.Site, use)
	case *ssa.Call:
		if builtin, ok := use.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" {
			return f.Layout.Precedes(write.Site, use)
		}
	}
	return use == write.Site || f.Layout.Precedes(write.Site, use) || f.inOneLoop(write.Site, use)
}

func (f *Flow) inOneLoop(a, b ssa.Instruction) bool {
	loop := f.Layout.Loop(a.Block())
	return loop != nil && f.Layout.InLoop(loop, b.Block())
}
