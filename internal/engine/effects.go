package engine

import (
	"cmp"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A modelled is a call of a function in the library model.
type modelled struct {
	*frame
	call
	receivers int                   // 1 for a method
	made      int                   // numbers the roots of the call
	key       timeline.Key          // of the entry that it changes
	status    model.ConditionStatus // that it gives that entry
	mayBeNew  bool                  // an Upsert has read into an object that the program built
	update    *timeline.Event       // whose reply the call returns
}

func (f *frame) applyEffects(effects []model.Effect, c call, receivers int) []*heap.Value {
	m := &modelled{frame: f, call: c, receivers: receivers}
	results := make([]*heap.Value, max(1, c.results()))
	for _, effect := range effects {
		switch effect := effect.(type) {
		case model.Returns:
			if results[0] = m.result(effect.Value); m.update != nil {
				m.update.Args = results[:1:1]
			}
		case model.AlsoReturns:
			results[1] = m.result(effect.Value)
		default:
			m.perform(effect)
		}
	}
	return results
}

// result is source, except that the metadata of an Unstructured is returned as a copy.
func (m *modelled) result(source model.Source) *heap.Value {
	if ref, ok := source.(model.Ref); ok && m.referent(ref).behindAccessors {
		return m.renew(heap.Extracted)
	}
	return m.source(source)
}

func (m *modelled) perform(effect model.Effect) {
	alters := timeline.Detail{Manner: timeline.Alters, Key: m.key, Status: m.status}
	switch effect := effect.(type) {
	case model.Keyed:
		if m.key = m.keyOf(m.operandOf(effect.By)); effect.IsCondition {
			m.noteEntry(m.key)
			m.status = cmp.Or(effect.Status, statusOf(m.operandOf(effect.By)))
		}
	case model.Reads:
		for _, target := range m.referent(effect.At).addr.Targets() {
			m.emit(&timeline.Event{Detail: timeline.Detail{Kind: timeline.Read}, At: target})
		}
	case model.Keeps:
		m.escape(m.source(effect.Value), timeline.ToLibrary, 0)
	case model.Holds:
		m.escape(m.source(effect.Value), timeline.ToLibrary, 0)
		m.store(m.source(effect.In).Address(access.Elem), m.source(effect.Value))
	case model.Provides:
		m.escape(m.source(effect.Value), timeline.ToLibrary, 0)
		m.store(m.inContext(m.operandOf(effect.Key)), m.source(effect.Value))
	case model.Defaults:
		alters.InDefaulter = true
		m.write(m.referent(effect.At).addr, alters)
	case model.Assigns:
		m.assign(m.referent(effect.At).addr, m.operandOf(effect.Value), m.source(effect.Value), timeline.Key{})
	case model.Alters:
		m.write(m.referent(effect.At).addr, alters)
	case model.Removes:
		alters.Removes = true
		m.alterEntry(effect.At, alters)
	case model.Inserts:
		m.alterEntry(effect.At, alters)
	case model.Appends:
		at := m.referent(effect.At)
		m.write(at.addr, alters)
		m.store(at.addr, m.newList(m.elements(at.load(m.state)), m.next()))
	case model.CopiesInto:
		copied := m.deepCopy(m.object(effect.From), m.next())
		m.overwrite(m.source(effect.To), copied, timeline.Detail{Manner: timeline.Restores})
	case model.Decodes:
		m.decode(effect)
	case model.Converts:
		m.convert(effect)
	case model.Calls:
		m.callBack(effect)
	case model.Sorts:
		m.sort(effect.Collection)
	case model.Registers:
		if operand := m.operandOf(effect.Func); operand != nil {
			m.register(m.source(effect.Func), operand.Type())
		}
	case model.Compares:
		compares := timeline.Detail{Kind: timeline.Compare, Searches: m.searches(m.operandOf(effect.A), m.operandOf(effect.B))}
		m.emit(&timeline.Event{Detail: compares, Subject: m.object(effect.A), Base: m.object(effect.B)})
	case model.Requests:
		m.request(effect)
	}
}

func (m *modelled) callBack(effect model.Calls) {
	var args []*heap.Value
	for _, arg := range effect.Args {
		args = append(args, m.source(arg))
	}
	fn := m.source(effect.Func)
	switch {
	case effect.Changes == nil || fn == nil || fn.Mentions(func(root *heap.Root) bool { return m.closures[root].isKnown() }):
	case fn.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Param }):
		// A caller that does not know the function either takes it to change its arguments.
		args = append(args, m.source(effect.Changes))
	default:
		m.write(m.source(effect.Changes), timeline.Detail{Manner: timeline.Opaque})
	}
	c := callback(args, m.failed)
	if operand := m.operandOf(effect.Func); operand != nil && !fn.Mentions(isFunc) {
		c.origins = m.wires.Origins(operand)
	}
	if effect.Perhaps {
		m.perhaps(func() { m.callValue(fn, c) })
		return
	}
	m.callValue(fn, c)
	if effect.Repeats && fn.Mentions(m.readsCache) {
		// One attempt may leave a cached object in a variable for the next.
		m.inHandler(func() { m.callValue(fn, callback(args, cond.None)) })
	}
}

// sort runs the Swap method of a struct. Of a slice, that swaps its elements.
func (m *modelled) sort(ref model.Ref) {
	collection, operand := m.source(ref), m.operandOf(ref)
	sorters := typesOf(collection)
	if operand != nil && ssax.Is[*types.Struct](ssax.Unboxed(operand).Type()) {
		sorters = []types.Type{ssax.Unboxed(operand).Type()}
	}
	if swaps := m.methodsOf(sorters, nil, "Swap"); swaps != nil {
		m.applyAny(swaps, call{args: []*heap.Value{collection}, failed: cond.None, signals: cond.None})
	} else {
		m.write(collection.Address(access.Elem), timeline.Detail{Manner: timeline.Alters})
	}
}

// convert copies, except from one Unstructured to another and from one version to another.
func (m *modelled) convert(effect model.Converts) {
	from, into := m.object(effect.From), m.source(effect.Into)
	m.snapshot(from, into, true)
	m.write(into.Address("Spec"), timeline.Detail{Manner: timeline.Alters, InConversion: true})
	switch a, b := typesOf(from.Pointer), typesOf(into); {
	case isUnstructured(into):
		m.store(into.Address(access.Content), m.contentOf(effect.From))
	case len(a) == 1 && len(b) == 1 && !types.Identical(a[0], b[0]) && !isUnstructured(from.Pointer):
		m.store(into.Address(access.Meta), from.Content.Field(access.Meta))
	}
}

func (m *modelled) alterEntry(collection model.Ref, detail timeline.Detail) {
	m.write(m.referent(collection).follow(m.state, access.Deref, access.Elem).addr, detail)
	m.write(m.referent(collection).addr, detail)
}

func (m *modelled) next() int {
	m.made++
	return m.made
}

func (m *modelled) operandOf(source model.Source) ssa.Value {
	if ref, ok := source.(model.Ref); ok && len(ref.Path) == 0 {
		return m.operand(ref.Operand + m.receivers)
	}
	return nil
}

func (m *modelled) referent(ref model.Ref) referent {
	p := referent{value: m.arg(ref.Operand + m.receivers)}
	for _, step := range ref.Path {
		if step == model.Keys {
			p = p.follow(m.state, m.keys()...)
		} else {
			p = p.follow(m.state, step)
		}
	}
	return p
}

// keys returns the path that the variadic keys of a call spell.
func (m *modelled) keys() access.Path {
	var path access.Path
	for _, key := range ssax.Listed(m.operand(len(m.args) - 1)) {
		step := access.Elem
		if text, ok := ssax.Text(key); ok && access.Step(text).IsName() {
			step = access.Step(text)
		}
		path = append(path, access.Deref, step)
	}
	if path == nil {
		return access.Path{access.Deref, access.Elem}
	}
	return path
}

// object returns an argument as the operand of an event.
func (m *modelled) object(source model.Source) timeline.Operand {
	v := m.source(source)
	if operand := m.operandOf(source); operand != nil && ssax.Is[*types.Struct](ssax.Unboxed(operand).Type()) {
		if addr := ssax.JustLoaded(ssax.Unboxed(operand), m.instr); addr != nil {
			return timeline.NewOperand(m.value(addr), v)
		}
		return timeline.Operand{Content: v}
	}
	return timeline.NewOperand(v, m.possible(m.state.Deref(v)))
}

func (m *modelled) source(source model.Source) *heap.Value {
	switch source := source.(type) {
	case model.Ref:
		return m.possible(m.referent(source).load(m.state))
	case model.Cached:
		m.cacheReads[m.instr] = true
		cached := m.renew(heap.Cached)
		ownerOf(cached).Key = m.arg(len(m.args) - 1)
		return cached
	case model.Provided:
		if addr := m.inContext(m.operandOf(source.Key)); addr != nil {
			return m.state.Deref(addr)
		}
		return m.renew(heap.Unknown)
	case model.Fresh:
		return m.renew(heap.Unknown)
	case model.Extracted:
		return m.renew(heap.Extracted)
	case model.DeepCopy:
		return m.deepCopy(m.object(source.Of), m.next())
	case model.ContentOf:
		return m.contentOf(source.Object)
	case model.Option:
		return m.option(source)
	case model.SubResource:
		name, _ := ssax.Text(m.operandOf(source.Name))
		if option := model.SubResourceNamed(name); option != "" {
			return m.option(option)
		}
	case model.New:
		return m.source(model.Struct{source})
	case model.Struct:
		pointer := m.allocate(m.next())
		for _, field := range source {
			m.store(pointer.Address(field.At...), m.source(field.Holds))
		}
		return pointer
	case model.Either:
		var either *heap.Value
		for _, alternative := range source {
			either = heap.Join(either, m.source(alternative))
		}
		return either
	}
	return nil
}

func (m *modelled) renew(kind heap.Kind) *heap.Value {
	root := m.root(kind, m.next())
	m.state = m.state.Forget(root)
	return root.Value()
}

func (m *modelled) contentOf(ref model.Ref) *heap.Value {
	object, operand := m.source(ref), m.operandOf(ref)
	isTyped := operand != nil && shapeOf(ssax.Indirect(ssax.Unboxed(operand).Type())) != heap.Unstructured && !types.IsInterface(ssax.Unboxed(operand).Type())
	if isTyped || object == nil {
		return m.deepCopy(m.object(ref), m.next())
	}
	return referent{value: object}.follow(m.state, access.Deref, access.IfUnstructured).load(m.state)
}

// overwrite replaces what pointer points to with what source points to.
func (m *modelled) overwrite(pointer, source *heap.Value, detail timeline.Detail) {
	if _, isVariable := m.operand(len(m.args) - 1).(*ssa.Alloc); !isVariable || detail.Manner != timeline.Restores {
		m.write(pointer, detail)
	}
	for _, target := range pointer.Targets() {
		m.state = m.state.Store(target, m.state.Deref(source))
	}
}
