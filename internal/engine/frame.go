package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A frame is the analysis of one function.
type frame struct {
	*program
	fn          *ssa.Function
	inTest      bool
	inDefaulter bool
	// A DeepCopy method is taken to treat all the elements of a list as it treats one.
	inCopier bool
	layout   *ssax.Layout
	conds    *cond.Table
	space    heap.Space
	steps    int

	values   map[ssa.Value]*heap.Value
	tuples   map[ssa.Value][]*heap.Value
	roots    map[rootKey]*heap.Root
	madeIn   map[*heap.Root]*ssa.BasicBlock // for the roots that are new each time their statement runs
	closures map[*heap.Root]callee
	copied   map[*heap.Root]timeline.Operand // what each deep copy was made from
	sites    map[ssa.Instruction]site
	loops    map[*ssa.BasicBlock]*loop
	after    map[*ssa.BasicBlock]heap.State
	empty    map[*ssa.BasicBlock]*emptiness
	entries  map[ssa.Instruction]timeline.Key // the condition that each looks up or builds

	transitions map[ssa.Instruction]transition

	objects         [][]*heap.Loc // the candidates for each cond.Object
	deletionChanges []*timeline.Event
	widenings       []Widening
	reach           summary.Reach
	keptAt          map[*heap.Loc]*trace.Chain // the last store of a cached object into each storage
	recalled        []recollection
	appendsTo       []int // see summary.Summary

	// Where the interpreter is.
	block *ssa.BasicBlock
	instr ssa.Instruction
	state heap.State
	// invoke tells apart the calls that the instruction's callee has left to this function.
	invoke int
	recorder
}

// A rootKey makes each round of a loop find the roots of the round before.
type rootKey struct {
	instr  ssa.Instruction
	value  ssa.Value
	from   *summary.Summary
	kind   heap.Kind
	index  int
	name   string
	holder wiring.Node
	invoke int
}

func (p *program) analyse(fn *ssa.Function) (*summary.Summary, *Function) {
	f := p.newFrame(fn)
	f.bindParams()
	f.interpret()
	f.noteReads()
	results := f.finish()
	f.forgetRecalled()
	f.noteKeptAtReturn()
	graph, exits := f.connect()
	checkEvents(graph)
	account := &Function{Graph: graph, SSA: fn, Layout: f.layout, Values: f.values, Widenings: f.widenings, MeetsCache: f.space.HasCached()}
	account.observeSaves()
	account.SharedWrites = f.observeSharing(graph, results)
	if copier := f.summariseCopier(results); copier != nil {
		return copier, account
	}
	encoded := summary.Encode(summary.Function{
		Params: len(fn.Params), Captured: len(fn.FreeVars), Results: results, Space: &f.space, Memory: f.state,
		Graph: graph, Exits: exits, Repeats: repeats(graph),
		Questions: f.conds.Questions(), Object: f.locationOf, Closure: f.summaryOfClosure,
	})
	encoded.InTest, encoded.Entry, encoded.AppendsTo = f.inTest, f.entry(), f.appendsTo
	encoded.Outcome, encoded.Reach = f.outcome(), f.reach
	f.noteHabits(encoded)
	if len(f.widenings) > 0 {
		encoded.Widened = f.widenings[0].Bound
	}
	return encoded, account
}

func (p *program) newFrame(fn *ssa.Function) *frame {
	size := 0
	for _, block := range fn.Blocks {
		size += len(block.Instrs)
	}
	checkLimit(size, bound.Instructions, "instructions")
	checkLimit(len(fn.Blocks), bound.Blocks, "basic blocks")

	f := &frame{
		program:  p,
		fn:       fn,
		inTest:   p.hops.inTest(fn.Pos()),
		layout:   ssax.NewLayout(fn),
		values:   make(map[ssa.Value]*heap.Value, size/2),
		tuples:   map[ssa.Value][]*heap.Value{},
		roots:    map[rootKey]*heap.Root{},
		madeIn:   map[*heap.Root]*ssa.BasicBlock{},
		closures: map[*heap.Root]callee{},
		copied:   map[*heap.Root]timeline.Operand{},
		sites:    map[ssa.Instruction]site{},
		loops:    map[*ssa.BasicBlock]*loop{},
		after:    map[*ssa.BasicBlock]heap.State{},
		empty:    map[*ssa.BasicBlock]*emptiness{},
		keptAt:   map[*heap.Loc]*trace.Chain{},
		entries:  map[ssa.Instruction]timeline.Key{},
	}
	f.transitions = map[ssa.Instruction]transition{}
	if p.link.OnDemand {
		f.reach = summary.Answered
	}
	f.conds = cond.NewTable(fn, watcher{f})
	if method, ok := fn.Object().(*types.Func); ok {
		f.inDefaulter, f.inCopier = model.IsDefaulter(method), model.IsCopier(method) && fn.Syntax() != nil
	}
	return f
}

func (f *frame) bindParams() {
	object, _ := f.fn.Object().(*types.Func)
	for i, param := range f.fn.Params {
		root := heap.Root{Kind: heap.Param, Index: i, Name: param.Name()}
		declared, _ := param.Object().(*types.Var)
		if f.fn.Syntax() != nil && (model.IsEvent(param.Type()) || object != nil && model.ReceivesCached(object, declared)) {
			root.Kind = heap.Cached
			root.Origin = &trace.Chain{Hop: &trace.Hop{Position: trace.PositionOf(f.pass.Fset, param.Pos()), Function: nameOf(f.fn)}}
		}
		f.define(param, f.space.Add(root).Value())
	}
	for i, captured := range f.fn.FreeVars {
		f.define(captured, f.space.Add(heap.Root{Kind: heap.Param, Index: len(f.fn.Params) + i, Name: captured.Name()}).Value())
	}
}

// noteReads fills in Among, which tells a fix what it would be copying.
func (f *frame) noteReads() {
	for key, root := range f.roots {
		if call, ok := key.instr.(*ssa.Call); ok && root.Kind == heap.Cached {
			for _, result := range append([]*heap.Value{f.values[call]}, f.tuples[call]...) {
				if result.Meets(root.Value()) {
					root.Among = heap.Join(root.Among, result)
				}
			}
		}
	}
}

// root returns the root of the given kind that the current instruction makes.
func (f *frame) root(kind heap.Kind, index int) *heap.Root {
	return f.rootFor(rootKey{instr: f.instr, kind: kind, index: index}, nil)
}

// rootFor makes the root if it is new. Its origin is the current instruction, and then origin.
func (f *frame) rootFor(key rootKey, origin *trace.Chain) *heap.Root {
	if key.instr != nil && (key.kind == heap.Unknown || key.kind == heap.Returned) {
		key.invoke = f.invoke
	}
	root, ok := f.roots[key]
	if !ok {
		made := heap.Root{Kind: key.kind, Name: key.name}
		if key.instr != nil {
			made.Origin = f.here().Then(origin)
		}
		if v, ok := key.instr.(ssa.Value); ok && key.from == nil {
			made.Made = f.digestOf(v.Type())
		}
		root = f.space.Add(made)
		f.roots[key] = root
		if key.instr != nil && key.kind != heap.Cached {
			f.madeIn[root] = key.instr.Block()
		}
	}
	return root
}

// allocate returns a pointer to new storage.
func (f *frame) allocate(index int) *heap.Value {
	root := f.root(heap.Alloc, index)
	f.state = f.state.Store(root.Object(), root.Object().Initial())
	return root.Value()
}

// value returns what v may be in the current block.
func (f *frame) value(v ssa.Value) *heap.Value {
	switch v := v.(type) {
	case *ssa.Const:
		if model.IsNoDeepCopy(v.Type()) && ssax.IsTrue(v) {
			return f.option(model.NoDeepCopy)
		}
		return nil
	case *ssa.Global:
		return f.global(v)
	case *ssa.Function:
		root := f.rootFor(rootKey{kind: heap.Func, value: v}, nil)
		f.closures[root] = f.calleeOf(v)
		return root.Value()
	}
	if f.conds.IsUnsaved(v, f.block) {
		return heap.Of(slices.DeleteFunc(slices.Clone(f.possible(f.values[v]).Alternatives()), func(term heap.Term) bool {
			return term.Loc.Root.Kind == heap.Cached
		})...)
	}
	return f.possible(f.values[v])
}

func (f *frame) option(name model.Option) *heap.Value {
	return f.rootFor(rootKey{kind: heap.Option, name: string(name)}, nil).Value()
}

// possible drops the candidates that the branches taken so far rule out, here or in the callee that is being replayed.
func (f *frame) possible(v *heap.Value) *heap.Value {
	return v.Unless(func(guard cond.Set) bool { return f.conds.Refutes(f.block, guard) || f.within.Refutes(guard) })
}

// define records the value of v, and the type that v shows its target to have.
func (f *frame) define(v ssa.Value, value *heap.Value) {
	if value == nil {
		delete(f.values, v)
		return
	}
	f.values[v] = value
	pointer, ok := v.Type().Underlying().(*types.Pointer)
	if !ok || !ssax.Is[*types.Struct](pointer.Elem()) || isGuess(v) {
		return
	}
	for _, target := range value.Targets() {
		if target.Type == nil {
			target.Type, target.Shape = pointer.Elem(), shapeOf(pointer.Elem())
		}
	}
}

// isGuess reports whether v comes from a type test that may fail.
func isGuess(v ssa.Value) bool {
	extract, ok := v.(*ssa.Extract)
	if !ok {
		return false
	}
	_, asserted := extract.Tuple.(*ssa.TypeAssert)
	return asserted
}

func shapeOf(t types.Type) heap.Shape {
	switch {
	case model.IsUnstructured(t):
		return heap.Unstructured
	case model.IsObjectMeta(t):
		return heap.ObjectMeta
	case !model.IsTypedObject(t):
		return heap.Unshaped
	case model.IsBuiltIn(t):
		return heap.BuiltIn
	}
	return heap.Custom
}

// tracked reports whether values of type t can matter to aliasing.
func tracked(t types.Type) bool {
	return !ssax.Is[*types.Basic](t) && !ssax.IsError(t) && !model.IsContext(t)
}

func (f *frame) spend(steps int) {
	f.steps += steps
	checkLimit(f.steps+f.space.Steps(), f.budget, "steps")
}

// isHurried reports whether the function has cost so much that the rest is interpreted in outline.
func (f *frame) isHurried() bool { return f.steps+f.space.Steps() > f.detail }
