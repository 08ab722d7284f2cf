package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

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

// compareEntries records a[k] == b[k], and its like for the fields of elements, in a function
// that gives a verdict on two collections of the caller's. That compares the collections.
func (f *frame) compareEntries(test *ssa.BinOp) {
	if results := f.fn.Signature.Results(); results.Len() == 0 || !ssax.IsBool(results.At(0).Type()) {
		return
	}
	a, inA := f.entryOf(test.X)
	b, inB := f.entryOf(test.Y)
	if a == nil || b == nil || a.Root == b.Root || !slices.Equal(inA, inB) {
		return
	}
	operand := func(collection *heap.Loc) timeline.Operand {
		return timeline.NewOperand(collection.Initial(), f.state.Deref(collection.Initial()))
	}
	f.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Compare}, Subject: operand(a), Base: operand(b)})
}

// entryOf returns the map or slice of the caller's that v is read from, and the path from that to v. It returns nil if there is none.
func (f *frame) entryOf(v ssa.Value) (*heap.Loc, access.Path) {
	if extract, ok := v.(*ssa.Extract); ok {
		if _, isRanged := extract.Tuple.(*ssa.Next); extract.Index == 0 && !isRanged || extract.Index == 2 {
			v = extract.Tuple
		}
	}
	var read *heap.Value
	switch v := v.(type) {
	case *ssa.UnOp:
		read = f.state.Deref(f.value(v.X))
	case *ssa.Lookup:
		read = f.elements(f.value(v.X))
	case *ssa.Next:
		read = f.elements(f.value(v.Iter))
	}
	if terms := read.Alternatives(); len(terms) == 1 && terms[0].Loc.Root.Kind == heap.Param {
		path := terms[0].Loc.Path()
		if i := slices.Index(path, access.Elem); i > 0 && path[i-1] == access.Deref {
			return terms[0].Loc.Prefix(i - 1), path[i:]
		}
	}
	return nil, nil
}

// searches reports whether the current call is given the element of a loop's round, and a value that all rounds share.
func (f *frame) searches(a, b ssa.Value) bool {
	loop := f.layout.Loop(f.block)
	if loop == nil || a == nil || b == nil {
		return false
	}
	isElement := func(v ssa.Value) bool {
		switch source := selectedFrom(v).(type) {
		case *ssa.IndexAddr, *ssa.Next:
			return f.layout.InLoop(loop, source.(ssa.Instruction).Block())
		}
		return false
	}
	isFixed := func(v ssa.Value) bool {
		source, isComputed := selectedFrom(v).(ssa.Instruction)
		return !isComputed || !f.layout.InLoop(loop, source.Block())
	}
	return isElement(a) && isFixed(b) || isElement(b) && isFixed(a)
}

// selectedFrom follows fields, loads and range variables back to the value that they start from.
func selectedFrom(v ssa.Value) ssa.Value {
	switch v := ssax.Unboxed(v).(type) {
	case *ssa.UnOp, *ssa.FieldAddr, *ssa.Field, *ssa.Extract:
		return selectedFrom(*v.(ssa.Instruction).Operands(nil)[0])
	case *ssa.Alloc:
		if stores := ssax.Stores(v); len(stores) == 1 && isElementCopy(stores[0].Val) {
			return selectedFrom(stores[0].Val)
		}
	}
	return ssax.Unboxed(v)
}

func isElementCopy(v ssa.Value) bool {
	_, isIndexed := ssax.Loaded(v).(*ssa.IndexAddr)
	extract, isRanged := v.(*ssa.Extract)
	if isRanged {
		_, isRanged = extract.Tuple.(*ssa.Next)
	}
	return isIndexed || isRanged
}
