package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A replayer applies a summary at one call. The summary's locations name memory
// as the callee found it, so they are all looked up in the state before the call.
type replayer struct {
	*frame
	call
	callee   *summary.Summary
	original *summary.Summary // the same in every round of a loop
	before   heap.State
	number   int
	entry    timeline.Key                  // the condition that the call is about
	answers  []cond.Literal                // to the callee's questions
	invokes  bool                          // the callee calls back
	bound    []*heap.Value                 // the callee's roots
	resolved []*referent                   // and its locations
	held     map[summary.LocID]*heap.Value // what they held before the call
	joined   map[[2]*heap.Value]*heap.Value
}

func (f *frame) replay(callee *summary.Summary, c call) []*heap.Value {
	f.spend(len(callee.Locs) + len(callee.Events))
	original := callee
	if f.inTest && !callee.InTest {
		// A test arranges objects in memory as if the server had sent them, so the
		// order of what the code under test does to them proves nothing.
		if f.unordered[callee] == nil {
			f.unordered[callee] = callee.Outward()
		}
		callee = f.unordered[callee]
	}
	if f.isHurried() {
		f.widen(bound.OnSteps)
		f.escapeAtBound(c, bound.OnSteps)
		callee = f.provisionalOf(callee)
	}
	if callee.Widened != 0 {
		f.escapeAtBound(c, callee.Widened)
	}
	f.replays++
	r := &replayer{
		frame: f, call: c, callee: callee, original: original, before: f.state, number: f.replays,
		bound:    make([]*heap.Value, len(callee.Roots)),
		resolved: make([]*referent, len(callee.Locs)),
		held:     map[summary.LocID]*heap.Value{},
		joined:   map[[2]*heap.Value]*heap.Value{},
		entry:    f.keyAt(c, callee.Entry),
	}
	f.noteEntry(r.entry)
	for _, question := range callee.Questions {
		r.answers = append(r.answers, r.answer(question))
	}
	r.invokes = slices.ContainsFunc(callee.Events, func(e summary.Event) bool { return e.Kind == timeline.Invoke })
	if r.invokes {
		// A callback may be handed something that the callee has built.
		r.applyStores(func(root summary.Root) bool { return root.Kind != heap.Param })
	}
	r.replayAppends()
	r.replayNodes()
	r.applyStores(func(summary.Root) bool { return true })
	results := make([]*heap.Value, len(callee.Results))
	for i, result := range callee.Results {
		results[i] = r.valueOf(result)
	}
	return results
}

// replayAppends records the appends of the callee that write in place, given what it is called with.
func (r *replayer) replayAppends() {
	for _, param := range r.callee.AppendsTo {
		if slice := r.variable(param); slice != nil && r.appendsInPlace(slice) {
			r.write(r.given(param).Address(access.Elem), timeline.Detail{Manner: timeline.Alters})
		}
	}
}

func (r *replayer) rootOf(i int) *heap.Value {
	root := r.callee.Roots[i]
	switch {
	case root.Kind == heap.Param:
		return r.arg(root.Index)
	case root.Kind == heap.Returned, r.bound[i] != nil:
		return r.bound[i]
	}
	key := rootKey{instr: r.instr, from: r.original, kind: root.Kind, index: i}
	if root.Kind == heap.Global || root.Kind == heap.Option {
		key = rootKey{kind: root.Kind, name: root.Name}
	}
	made := r.rootFor(key, r.callee.Way(root.Origin))
	made.Made, made.IsAPIData = root.Made, root.IsAPIData
	made.Object().Shape = max(made.Object().Shape, root.Shape)
	if len(root.Key.Terms) > 0 {
		r.bound[i] = made.Value()
		made.Key = r.valueOf(root.Key)
	}
	if closure := r.callee.Closure(root); closure != nil {
		r.closures[made] = callee{summary: closure}
	}
	if key.instr != nil {
		r.before, r.state = r.before.Forget(made), r.state.Forget(made)
	}
	r.bound[i] = made.Value()
	return r.bound[i]
}

func (r *replayer) referentOf(id summary.LocID) referent {
	if r.resolved[id-1] == nil {
		var p referent
		if loc := r.callee.Loc(id); loc.Parent == 0 {
			p.value = r.rootOf(loc.Root)
		} else if p = r.referentOf(loc.Parent); p.behindAccessors && loc.Step == access.Deref && r.callee.Drops(loc.Parent) {
			getter := "Get" + string(r.callee.Loc(loc.Parent).Step)
			p = referent{addr: r.rootFor(rootKey{instr: r.instr, kind: heap.Extracted, name: getter}, nil).Value(), inMemory: true}
		} else {
			p = p.follow(r.before, loc.Step)
			if loc.IsPrivateField {
				p.addr = asPrivateField(p.addr)
			}
		}
		r.resolved[id-1] = &p
	}
	return *r.resolved[id-1]
}

func (r *replayer) contentOf(id summary.LocID) *heap.Value {
	content, ok := r.held[id]
	if !ok {
		content = r.referentOf(id).load(r.before)
		r.held[id] = content
	}
	return content
}

func (r *replayer) valueOf(v summary.Value) *heap.Value {
	var value *heap.Value
	for _, term := range v.Terms {
		value = r.join(value, r.contentOf(term.Loc).Guarded(r.guardOf(term.If)))
	}
	for _, field := range v.Fields {
		value = value.With(field.Step, r.valueOf(field.Value))
	}
	return r.possible(value)
}

// join remembers its results, since the fields of a recursive type list the same terms again and again.
func (r *replayer) join(a, b *heap.Value) *heap.Value {
	if a == nil {
		return b
	}
	pair := [2]*heap.Value{a, b}
	if r.joined[pair] == nil {
		r.joined[pair] = heap.Join(a, b)
	}
	return r.joined[pair]
}

// answer returns the caller's literal for a question of the callee, or none.
func (r *replayer) answer(question summary.Question) cond.Literal {
	switch {
	case question.Object != 0:
		return r.conds.Deleting(r.objectOf(r.referentOf(question.Object).addr), r.instr)
	case question.Object == 0 && r.operand(question.Param) != nil:
		return r.conds.Tested(r.operand(question.Param), question.Test, r.instr)
	}
	return cond.None
}

// guardOf puts a guard of the callee in the caller's terms.
func (r *replayer) guardOf(guard cond.Set) cond.Set {
	var translated cond.Set
	for _, l := range guard {
		own := cond.None
		switch question, isQuestion := l.Question(); {
		case isQuestion && question < len(r.answers):
			own = r.answers[question]
		case l.Positive() == cond.Failed:
			own = r.failed
		case l.Positive() == cond.Signals:
			own = r.signals
		}
		translated = translated.And(own.When(l == l.Positive()))
	}
	return translated
}

func (r *replayer) applyStores(selects func(summary.Root) bool) {
	for _, store := range r.callee.Stores {
		if selects(r.callee.Roots[r.callee.Loc(store.At).Root]) {
			r.applyStore(r.referentOf(store.At), store)
			r.spend(1)
		}
	}
}

func (r *replayer) applyStore(at referent, store summary.Store) {
	if at.behindAccessors {
		return
	}
	// Each candidate keeps its own old value, and not that of the others.
	value := store.Value
	keeps := slices.IndexFunc(value.Terms, func(term summary.Term) bool { return term.Loc == store.At })
	if keeps >= 0 && len(value.Fields) == 0 {
		value.Terms = slices.Delete(slices.Clone(value.Terms), keeps, keeps+1)
	}
	stored := r.valueOf(value)
	for _, target := range at.addr.Targets() {
		r.noteKept(target, stored)
		markKept(target, stored)
		switch {
		case r.inEachRound && target.Step == access.Elem && r.isCopyOf(target, stored):
			r.state = r.state.Store(target, stored)
		case len(value.Terms) < len(store.Value.Terms):
			old := r.state.Load(target).Guarded(r.guardOf(store.Value.Terms[keeps].If))
			r.state = r.state.Store(target, heap.Join(old, stored))
		case target.Step == access.Elem && !r.inCopier && r.callee.Loc(store.At).Step != access.Elem:
			r.state = r.state.Add(target, stored)
		default:
			r.state = r.state.Store(target, stored)
		}
	}
}

// markKept sets IsKept for the getters' copies that a callee stores at target.
func markKept(target *heap.Loc, stored *heap.Value) {
	if isVariable := target == target.Root.Object() && len(stored.Assigned()) == 0; isVariable {
		return
	}
	stored.AnyTerm(func(term heap.Term) bool {
		if root := term.Loc.Root; root.Kind == heap.Extracted && root != target.Root && !term.Loc.Through(access.Elem) {
			root.IsKept = true
		}
		return false
	})
}
