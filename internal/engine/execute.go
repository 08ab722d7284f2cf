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
		f.escape(f.value(instr.X), timeline.ToChannel, 0)
	case *ssa.Select:
		f.executeSelect(instr)
	case *ssa.BinOp:
		if instr.Op == token.EQL || instr.Op == token.NEQ {
			f.noteSearch(instr)
			f.compareFields(instr)
		}
	case *ssa.Go:
		f.perhaps(func() { f.callSite(instr) })
	case *ssa.Call:
		f.defineAll(instr, f.callSite(instr)...)
	case *ssa.TypeAssert:
		f.defineAll(instr, f.value(instr.X))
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
		f.defineAll(instr, f.root(heap.Unknown, 0).Value())
	default:
	}
}

func (f *frame) executeSelect(choice *ssa.Select) {
	results := []*heap.Value{nil, nil} // which case, and whether it has received
	for i, state := range choice.States {
		if state.Send != nil {
			f.escape(f.value(state.Send), timeline.ToChannel, 0)
		} else {
			results = append(results, f.root(heap.Unknown, i).Value())
		}
	}
	f.defineAll(choice, results...)
}

// compareFields records x.F == y.F where both are read with nothing in between,
// from one place or from the same field of two objects that a caller may give as one.
func (f *frame) compareFields(test *ssa.BinOp) {
	a, b := ssax.JustLoaded(test.X, test), ssax.JustLoaded(test.Y, test)
	if a == nil || b == nil || !f.value(a).Meets(f.value(b)) && !areAlikeInParams(f.value(a), f.value(b)) {
		return
	}
	operand := func(addr ssa.Value) timeline.Operand { return timeline.NewOperand(f.value(addr), nil) }
	f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Compare}, Subject: operand(a), Base: operand(b)})
}

func areAlikeInParams(a, b *heap.Value) bool {
	if len(a.Alternatives()) != 1 || len(b.Alternatives()) != 1 || ownerOf(a).Kind != heap.Param || ownerOf(b).Kind != heap.Param {
		return false
	}
	x, y := a.Targets()[0], b.Targets()[0]
	if x.Object() == nil || y.Object() == nil {
		return false
	}
	inX, _ := x.Below(x.Object())
	inY, _ := y.Below(y.Object())
	return slices.Equal(inX, inY)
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
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice:
		return f.allocate(0)
	case *ssa.MakeClosure:
		return f.makeClosure(v)
	case *ssa.FieldAddr:
		return f.value(v.X).Address(access.Step(ssax.FieldOf(v).Name()))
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
		case isGuess(v) && model.IsUnstructured(t):
			term.Loc.At(access.Deref).Shape = heap.Unstructured
		case !isGuess(v) && (ssax.Is[*types.Slice](t) || ssax.Is[*types.Map](t)) && term.Loc.Type == nil:
			term.Loc.Shape = heap.Collection
		}
	}
}

// ordinal is the field for the i-th captured variable, or the i-th result.
func ordinal(i int) access.Step { return access.Step(strconv.Itoa(i)) }

func (f *frame) load(load *ssa.UnOp) *heap.Value {
	addr := f.value(load.X)
	if !ssax.Is[*types.Struct](load.Type()) {
		for _, target := range addr.Targets() {
			if target.Root.Kind != heap.Cached && target.Through("Spec", "Status") {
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
