package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

func (f *frame) executeStore(store *ssa.Store) {
	addr, value := f.value(store.Addr), f.value(store.Val)
	if field, ok := store.Addr.(*ssa.FieldAddr); ok {
		if ssax.Is[*types.Signature](store.Val.Type()) && model.IsHandlerField(field.X.Type(), ssax.FieldOf(field)) {
			f.register(value, store.Val.Type())
		}
		if isSet, _ := ssax.BoolAt(store.Val); isSet && model.IsNoDeepCopyField(ssax.FieldOf(field)) {
			value = f.option(model.NoDeepCopy)
		}
		if model.IsDryRunField(ssax.FieldOf(field)) && len(ssax.Listed(store.Val)) > 0 {
			value = f.option(model.DryRun)
		}
		if conditionOf(field) != nil {
			f.noteEntry(f.keyOf(store.Val))
		}
	}
	f.noteRecopy(store, addr, value)
	source := f.sourceOf(store.Val, value)
	switch _, isVariable := store.Addr.(*ssa.Alloc); {
	case isVariable && source != nil:
		f.snapshot(timeline.NewOperand(source, value), addr, true)
		f.store(addr, value)
	case inObjectKey(store.Addr), isRefill(store.Val), isPrivate(store) && tracked(store.Val.Type()):
		f.store(addr, value)
	case !isPrivate(store):
		f.assign(addr, store.Val, value, timeline.Key{})
	}
}

// sourceOf returns the address of the API object that v is copied from, here or by a callee, or nil.
func (f *frame) sourceOf(v ssa.Value, value *heap.Value) *heap.Value {
	if !shapeOf(v.Type()).IsObject() {
		return nil
	}
	if addr := ssax.Loaded(v); addr != nil {
		return f.value(addr)
	}
	if _, isResult := ssax.CallOf(v); !isResult || slices.ContainsFunc(value.Alternatives(), func(term heap.Term) bool { return term.Loc.Storage() == nil }) {
		return nil
	}
	return value.At(access.Addr)
}

// isRefill reports whether v is append(s[:0], ...), which changes the elements
// and may leave the slice itself as it was.
func isRefill(v ssa.Value) bool {
	call, ok := v.(*ssa.Call)
	if !ok || calleeName(call.Common()) != "append" {
		return false
	}
	emptied, ok := call.Call.Args[0].(*ssa.Slice)
	return ok && emptied.Max == nil && ssax.IsZero(emptied.High)
}

// isPrivate reports whether a store only sets a variable, or fills in a new
// value that is no API object. No rule asks about those.
func isPrivate(store *ssa.Store) bool {
	switch store.Addr.(type) {
	case *ssa.Alloc, *ssa.FreeVar, *ssa.Global:
		return !shapeOf(store.Val.Type()).IsObject()
	}
	for addr := store.Addr; ; {
		switch a := addr.(type) {
		case *ssa.FieldAddr:
			addr = a.X
		case *ssa.IndexAddr:
			addr = a.X
		case *ssa.Alloc:
			return a.Block() == store.Block() && !shapeOf(ssax.Indirect(a.Type())).IsObject()
		default:
			return false
		}
	}
}

// assign writes value to the place at addr. Where the value is in the source, from is that.
func (f *frame) assign(addr *heap.Value, from ssa.Value, value *heap.Value, key timeline.Key) {
	detail := timeline.Detail{Manner: timeline.Assigns, Key: key}
	if from != nil {
		detail.Manner, detail.Clears, detail.Setter = f.manner(addr, from, value), ssax.IsZero(from), f.setterOf(value)
		detail.Reworks, detail.IfEmpty = f.reworks(addr, from), f.fallsBack(addr, from)
		detail.IsFallback = (isConstant(from) || isNamespace(from) || f.isFromSameSpec(addr, from)) && slices.ContainsFunc(addr.Targets(), f.isEmptyHere)
		_, isLiteral := from.(*ssa.Const)
		detail.IsFixed = isLiteral && key.Text != "" && ssax.RunsForAllInputs(f.instr)
		detail.HandedOn = f.isCopiedOn()
		if key == (timeline.Key{}) && detail.Manner != timeline.Restores && slices.ContainsFunc(addr.Targets(), isInConditions) {
			detail.Key = f.keyOf(from)
		}
	}
	write := timeline.Event{Detail: detail}
	if detail.Manner == timeline.Restores || detail.Manner == timeline.Echoes {
		write.Stored = value
	}
	if source := ssax.JustLoaded(from, f.instr); source != nil && detail.Manner == timeline.Restores {
		write.Args = []*heap.Value{f.value(source)}
	}
	f.emitWrite(addr, write)
	if from == nil || tracked(from.Type()) {
		f.store(addr, value)
	}
}

func ownerOf(v *heap.Value) *heap.Root {
	for _, term := range v.Alternatives() {
		return term.Loc.Root
	}
	return nil
}

// write records a write to the place at addr.
func (f *frame) write(addr *heap.Value, detail timeline.Detail) {
	f.emitWrite(addr, timeline.Event{Detail: detail})
}

func (f *frame) emitWrite(addr *heap.Value, write timeline.Event) {
	write.Kind = timeline.Write
	for _, term := range addr.Alternatives() {
		write.At = term.Loc.At(access.Deref)
		f.emitIf(term.If, new(write))
	}
}

// store puts value in the place at addr. Where addr has several candidates, it
// overwrites them all: an old value that stayed could only accuse correct code.
func (f *frame) store(addr, value *heap.Value) {
	for _, target := range addr.Targets() {
		f.noteKept(target, value)
		if target.Step == access.Elem && !f.inCopier && !f.recopies(target, value) {
			f.state = f.state.Add(target, value)
		} else {
			f.state = f.state.Store(target, value)
		}
	}
}

// recopies reports whether value is a deep copy of the element that it replaces.
func (f *frame) recopies(element *heap.Loc, value *heap.Value) bool {
	if !f.isCopyOf(element, value) {
		return false
	}
	if header := f.layout.Loop(f.block); header != nil && f.inEveryRound(header) {
		f.loops[header].copiedElements[element] = value
	}
	return true
}

// isCopyOf reports whether value is a deep copy of what l holds.
func (f *frame) isCopyOf(l *heap.Loc, value *heap.Value) bool {
	if len(value.Alternatives()) != 1 {
		return false
	}
	source, old := f.copied[value.Terms[0].Loc.Root], f.state.Load(l)
	return old.Meets(source.Pointer) || old.Meets(source.Content)
}

func (f *frame) inEveryRound(header *ssa.BasicBlock) bool {
	return !slices.ContainsFunc(header.Preds, func(pred *ssa.BasicBlock) bool {
		return f.layout.GoesBack(pred, header) && !f.block.Dominates(pred)
	})
}

// snapshot records that source is copied to the place at addr.
func (f *frame) snapshot(source timeline.Operand, addr *heap.Value, shallow bool) {
	for _, target := range addr.Targets() {
		f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Snapshot, Shallow: shallow}, At: target, Subject: source})
	}
}

// deepCopy returns a pointer to a copy of source.
func (f *frame) deepCopy(source timeline.Operand, index int) *heap.Value {
	root := f.root(heap.Copy, index)
	f.copied[root] = source
	f.state = f.state.Forget(root)
	if original := source.Object(); original != nil && root.Object().Type == nil && len(source.Pointer.Terms) == 1 {
		root.Object().Type, root.Object().Shape = original.Type, original.Shape
	}
	f.snapshot(source, root.Value(), false)
	return root.Value()
}
