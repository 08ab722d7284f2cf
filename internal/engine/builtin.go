package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

func (f *frame) callBuiltin(builtin *ssa.Builtin, c call) *heap.Value {
	alters := timeline.Detail{Manner: timeline.Alters}
	switch builtin.Name() {
	case "append":
		return f.callAppend(c)
	case "copy":
		f.write(c.args[0].Address(access.Elem), alters)
		f.store(c.args[0].Address(access.Elem), f.elements(c.args[1]))
	case "clear":
		f.write(c.args[0].Address(access.Elem), alters)
	case "delete":
		alters.Key = f.keyOf(c.operands[1])
		alters.IsFixed = alters.Key.Text != "" && ssax.RunsForAllInputs(f.instr)
		f.write(c.args[0].Address(entryStep(c.operands[0], c.operands[1])), alters)
	case "ssa:wrapnilchk":
		return c.args[0]
	}
	return nil
}

// callAppend gives a new slice, unless the old one was cut short: whether any
// other append writes in place depends on a capacity that the code does not show.
func (f *frame) callAppend(c call) *heap.Value {
	added := f.elements(c.args[1])
	if model.IsConditionList(c.operands[0].Type()) {
		f.noteEntry(f.keyOf(c.operands[1]))
	}
	isExtracted := slices.ContainsFunc(c.args[0].Alternatives(), func(term heap.Term) bool { return term.Loc.Root.Kind == heap.Extracted })
	if f.appendsInPlace(c.operands[0]) || isExtracted {
		f.write(c.args[0].Address(access.Elem), timeline.Detail{Manner: timeline.Alters})
		f.store(c.args[0].Address(access.Elem), added)
		return c.args[0]
	}
	return f.newList(heap.Join(f.elements(c.args[0]), added), 0)
}

// appendsInPlace reports whether an append to a slice is known to write its
// array. Of a parameter, that is for the caller to say.
func (f *frame) appendsInPlace(slice ssa.Value) bool {
	if param, ok := ssax.Given(slice); ok && !slices.Contains(f.appendsTo, param) {
		f.appendsTo = append(f.appendsTo, param)
	}
	return isCutShort(slice, map[ssa.Value]bool{})
}

func (f *frame) newList(elements *heap.Value, index int) *heap.Value {
	list := f.allocate(index)
	f.store(list.Address(access.Elem), elements)
	return list
}

func isCutShort(slice ssa.Value, seen map[ssa.Value]bool) bool {
	if seen[slice] {
		return false
	}
	seen[slice] = true
	switch slice := slice.(type) {
	case *ssa.Slice:
		_, isNew := slice.X.(*ssa.Alloc)
		return slice.High != nil && slice.Max == nil && !isNew
	case *ssa.UnOp, *ssa.Alloc: // a variable that a closure captures
		_, isVariable := ssax.Variable(slice).(*ssa.Alloc)
		return isVariable && slices.ContainsFunc(ssax.Stores(ssax.Variable(slice)), func(store *ssa.Store) bool { return isCutShort(store.Val, seen) })
	case *ssa.Phi:
		return slices.ContainsFunc(slice.Edges, func(edge ssa.Value) bool { return isCutShort(edge, seen) })
	}
	return false
}
