package engine

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A recollection is a place that holds a cached object because another function has kept one there.
type recollection struct {
	place *heap.Loc
	value *heap.Value
}

// recallField puts what other functions have kept in a field into the memory at addr.
func (f *frame) recallField(field *ssa.FieldAddr, addr *heap.Value) {
	if declared := ssax.FieldOf(field); f.mayKeep(declared.Type()) && f.hasHolders(ssax.Indirect(field.X.Type())) {
		f.recall(wiring.OfField(field.X.Type(), declared.Name()), addr)
	}
}

// global returns the address of a package-level variable, with what other functions have kept there.
func (f *frame) global(variable *ssa.Global) *heap.Value {
	root := f.rootFor(rootKey{kind: heap.Global, name: variable.String()}, nil)
	root.IsAPIData = model.FitsInObject(ssax.Indirect(variable.Type()))
	if f.mayKeep(ssax.Indirect(variable.Type())) && !f.isLibraryPackage(variable.Pkg.Pkg) {
		f.recall(wiring.Global(variable.String()), root.Value())
	}
	return root.Value()
}

// inContext returns the address of the value that contexts have under a key, or nil.
// The engine does not follow contexts, so each key is a variable of the whole program.
func (f *frame) inContext(key ssa.Value) *heap.Value {
	if key == nil {
		return nil
	}
	key = ssax.Unboxed(key)
	name := key.Type().String()
	if variable, ok := ssax.Loaded(key).(*ssa.Global); ok {
		key = variable
	}
	switch key := key.(type) {
	case *ssa.Global:
		name = key.String()
	case *ssa.Const:
		if key.Value != nil {
			name = fmt.Sprintf("%s(%s)", name, key.Value)
		}
	default:
		return nil
	}
	root := f.rootFor(rootKey{kind: heap.Global, name: name + heap.InContext}, nil)
	f.recall(wiring.Global(root.Name), root.Value())
	return root.Value()
}

func (p *program) mayKeep(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Map, *types.Slice, *types.Chan:
		return true
	case *types.Interface:
		if under.Empty() {
			return true
		}
	}
	return p.mayHoldObjects(t) || model.IsContainer(t)
}

func (f *frame) recall(node wiring.Node, addr *heap.Value) {
	if f.instr == nil || !f.mayAsk() {
		return
	}
	f.holders[node] = true
	all := f.link.Kept[node]
	f.depend(all != nil)
	for i, kept := range all {
		for _, place := range (referent{addr: addr, inMemory: true}).follow(f.state, kept.Path...).addr.Targets() {
			isFromOutside := place.Root.Kind == heap.Param || place.Root.Kind == heap.Global || place.Root.Kind == heap.Unknown
			if isFromOutside && f.state.Load(place) == place.Initial() {
				value := heap.Join(place.Initial(), f.keptRoot(node, i, kept.Way).Cell.At(kept.Part...).Initial())
				f.state, f.recalled = f.state.Store(place, value), append(f.recalled, recollection{place, value})
			}
		}
	}
}

// keptRoot returns one root for all the function's reads of a holder.
func (f *frame) keptRoot(node wiring.Node, index int, way []trace.Step) *heap.Root {
	root := f.rootFor(rootKey{kind: heap.Cached, index: index, holder: node}, nil)
	root.IsAPIData = true
	if root.Origin == nil {
		f.through(way, func() { root.Origin = f.here() })
	}
	return root
}

// forgetRecalled takes out of the memory what the function has only found there, so that its summary does not store it.
func (f *frame) forgetRecalled() {
	for _, r := range f.recalled {
		if heap.Equal(f.state.Load(r.place), r.value) {
			f.state = f.state.Store(r.place, r.place.Initial())
		}
	}
}
