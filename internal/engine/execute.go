package engine

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// execute interprets one instruction.
func (f *frame) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Phi: // merged on entering the block
	case *ssa.Store:
		f.executeStore(instr)
	case *ssa.MapUpdate:
		f.assign(f.value(instr.Map).Address(entryStep(instr.Map, instr.Key)), instr.Value, f.value(instr.Value), f.keyOf(instr.Key))
	case *ssa.Send:
		f.send(instr.Chan, instr.X)
	case *ssa.Select:
		f.executeSelect(instr)
	case *ssa.BinOp:
		if instr.Op == token.EQL || instr.Op == token.NEQ {
			f.noteSearch(instr)
			f.compareFields(instr)
			f.compareEntries(instr)
		}
	case *ssa.Go:
		f.perhaps(func() { f.callSite(instr) })
	case *ssa.Call:
		f.defineAll(instr, f.callSite(instr)...)
	case *ssa.TypeAssert:
		f.defineAll(instr, asserted(f.value(instr.X), instr.AssertedType))
	case *ssa.UnOp:
		f.executeUnary(instr)
	case *ssa.Lookup:
		f.defineAll(instr, f.lookup(instr))
	case *ssa.Next:
		f.defineAll(instr, nil, nil, f.elements(f.value(instr.Iter)))
	case ssa.Value:
		f.define(instr, f.evaluate(instr))
	}
}

func (f *frame) executeUnary(instr *ssa.UnOp) {
	switch instr.Op {
	case token.MUL:
		f.define(instr, f.load(instr))
	case token.ARROW:
		f.defineAll(instr, f.elements(f.value(instr.X)))
	default:
	}
}

func (f *frame) executeSelect(choice *ssa.Select) {
	results := []*heap.Value{nil, nil} // which case, and whether it has received
	for _, state := range choice.States {
		if state.Send != nil {
			f.send(state.Chan, state.Send)
		} else {
			results = append(results, f.elements(f.value(state.Chan)))
		}
	}
	f.defineAll(choice, results...)
}

// send takes a channel for a list. Who else receives from it is not known here.
func (f *frame) send(channel, v ssa.Value) {
	f.escape(f.value(v), timeline.ToChannel, 0)
	f.store(f.value(channel).Address(access.Elem), f.value(v))
}

// asserted drops the candidates of v that are known to point to another type than t does.
func asserted(v *heap.Value, t types.Type) *heap.Value {
	pointer, ok := types.Unalias(t).(*types.Pointer)
	if !ok || len(v.Alternatives()) < 2 || ssax.TypeName(t) == nil {
		return v
	}
	return heap.Of(slices.DeleteFunc(slices.Clone(v.Terms), func(term heap.Term) bool {
		known := term.Loc.At(access.Deref).Type
		return known != nil && !types.Identical(known, pointer.Elem())
	})...)
}

// defineAll defines v as the first of the values or, if it is a tuple, as all of them.
func (f *frame) defineAll(v ssa.Value, values ...*heap.Value) {
	if ssax.Is[*types.Tuple](v.Type()) {
		f.tuples[v] = values
	} else if len(values) > 0 && tracked(v.Type()) {
		f.define(v, values[0])
	}
}

func (f *frame) evaluate(v ssa.Value) *heap.Value {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		return f.allocate(0)
	case *ssa.MakeClosure:
		return f.makeClosure(v)
	case *ssa.FieldAddr:
		addr := f.value(v.X).Address(access.Step(ssax.FieldOf(v).Name()))
		if f.isPrivateStruct(ssax.Indirect(v.X.Type())) {
			addr = asPrivateField(addr)
		}
		f.recallField(v, addr)
		return addr
	case *ssa.IndexAddr:
		return f.value(v.X).Address(access.Elem)
	case *ssa.Field:
		if tracked(v.Type()) || model.IsObjectKey(v.X.Type()) {
			return f.value(v.X).Field(access.Step(ssax.StructField(v.X.Type(), v.Field).Name()))
		}
	case *ssa.Index:
		return f.value(v.X).Field(access.Elem)
	case *ssa.Extract:
		if tuple := f.tuples[v.Tuple]; v.Index < len(tuple) && tracked(v.Type()) {
			return tuple[v.Index]
		}
	case *ssa.ChangeType:
		if model.IsHandler(v.Type()) {
			f.register(f.value(v.X), v.Type())
		}
		return f.value(v.X)
	case *ssa.MakeInterface:
		if model.IsLock(v.X.Type()) {
			return f.option(model.Locked)
		}
		f.reveal(v.X)
		return f.value(v.X)
	case *ssa.ChangeInterface:
		return f.value(v.X)
	case *ssa.Slice:
		return f.value(v.X)
	case *ssa.SliceToArrayPointer:
		return f.value(v.X)
	case *ssa.Range:
		return f.value(v.X)
	}
	return nil
}

// reveal notes what an interface is about to hide: that a value is a map or a
// slice, or an Unstructured, whose accessors differ from those of every other object.
func (f *frame) reveal(v ssa.Value) {
	for _, term := range f.value(v).Alternatives() {
		switch t := v.Type(); {
		case isGuess(v) && model.IsUnstructured(t) && !mayBeTyped(v):
			term.Loc.At(access.Deref).Shape = heap.Unstructured
		case !isGuess(v) && (ssax.Is[*types.Slice](t) || ssax.Is[*types.Map](t)) && term.Loc.Type == nil:
			term.Loc.Shape = heap.Collection
		}
	}
}

// mayBeTyped reports whether the interface that a guess comes from is tested for a typed API object too.
func mayBeTyped(guess ssa.Value) bool {
	tested := guess.(*ssa.Extract).Tuple.(*ssa.TypeAssert).X
	return slices.ContainsFunc(ssax.Users[*ssa.TypeAssert](tested), func(test *ssa.TypeAssert) bool {
		return model.IsTypedObject(ssax.Indirect(test.AssertedType))
	})
}

// ordinal is the field for the i-th captured variable, or the i-th result.
func ordinal(i int) access.Step { return access.Step(strconv.Itoa(i)) }

func (f *frame) load(load *ssa.UnOp) *heap.Value {
	addr := f.value(load.X)
	field, _ := load.X.(*ssa.FieldAddr)
	isTransient := field != nil && model.IsTransientField(ssax.Indirect(field.X.Type()), field.Field)
	if isTransient || !ssax.Is[*types.Struct](load.Type()) {
		for _, target := range addr.Targets() {
			if target.Root.Kind != heap.Cached && (isTransient || target.Through("Spec", "Status")) {
				f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Read}, At: target})
			}
		}
	}
	if !tracked(load.Type()) && !inObjectKey(load.X) {
		return nil
	}
	return f.possible(f.state.Deref(addr))
}

// inObjectKey reports whether addr is the name in an object's key: the one
// string that is followed, to tell which object a Get reads.
func inObjectKey(addr ssa.Value) bool {
	field, ok := addr.(*ssa.FieldAddr)
	return ok && ssax.FieldOf(field).Name() == "Name" && model.IsObjectKey(field.X.Type())
}

func (f *frame) lookup(lookup *ssa.Lookup) *heap.Value {
	if step := entryStep(lookup.X, lookup.Index); step != access.Elem {
		return f.state.Deref(f.value(lookup.X), step)
	}
	return f.elements(f.value(lookup.X))
}

// entryStep tells the entries of a JSON map apart, since they are an object's fields.
func entryStep(m, key ssa.Value) access.Step {
	if text, ok := ssax.Text(key); ok && ssax.IsJSONMap(m.Type()) && access.Step(text).IsName() {
		return access.Step(text)
	}
	return access.Elem
}

// elements returns what a map or a slice may hold, under any key.
func (f *frame) elements(collection *heap.Value) *heap.Value {
	content := f.state.Deref(collection)
	elements := content.Field(access.Elem)
	for _, entry := range content.Assigned() {
		elements = heap.Join(elements, entry.Value)
	}
	return f.possible(elements)
}
