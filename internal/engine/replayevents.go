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

func (r *replayer) replayNodes() {
	nodes := r.callee.Nodes
	if len(nodes) == 0 {
		return
	}
	if r.unsure || len(nodes) == 1 {
		for _, node := range nodes {
			if guard := r.guardOf(node.Assume); !r.ruledOut(guard) {
				r.replayEvents(node, guard, cond.None)
			}
		}
		return
	}
	start, end := r.cursor(), r.newNode()
	preds := make([][]*timeline.Node, len(nodes))
	preds[0] = []*timeline.Node{start}
	returns, states := false, branchStates{}
	for i, node := range nodes {
		guard := r.guardOf(node.Assume)
		if len(preds[i]) == 0 || r.ruledOut(guard) {
			continue
		}
		r.end = r.newNode()
		r.end.Known = r.end.Known.And(guard...)
		gate := r.newNode(guard...)
		gate.Then(r.end)
		for _, pred := range preds[i] {
			pred.Then(gate)
		}
		failed := cond.None
		if node.Fallible {
			failed = r.conds.Fresh()
		}
		if state, ok := states[i]; ok {
			r.state = state
		}
		r.replayEvents(node, guard, failed)
		if r.invokes {
			states.leave(node, r.state)
		}
		r.fanOut(preds, node.Next, failed.Not())
		r.fanOut(preds, node.OnError, failed)
		if node.Returns {
			r.end.Then(end)
			returns = true
		}
	}
	if !returns {
		start.Then(end)
	}
	if state, ok := states[onReturn]; ok {
		r.state = state
	}
	r.end = end
}

// branchStates holds the state on the way into each node, so that a callback
// in one branch of the callee does not see the replies and callbacks of another.
type branchStates map[int]heap.State

const onReturn = -1

func (b branchStates) leave(node summary.Node, state heap.State) {
	successors := slices.Concat(node.Next, node.OnError)
	if node.Returns {
		successors = append(successors, onReturn)
	}
	for _, next := range successors {
		if earlier, ok := b[next]; ok {
			b[next], _ = earlier.Join(state)
		} else {
			b[next] = state
		}
	}
}

func (r *replayer) ruledOut(guard cond.Set) bool {
	return guard.Impossible() || r.conds.Refutes(r.block, guard)
}

func (r *replayer) fanOut(preds [][]*timeline.Node, successors []int, assume cond.Literal) {
	from := r.end
	if assume.Positive() != cond.None && len(successors) > 0 {
		from = from.Then(r.newNode(assume))
	}
	for _, next := range successors {
		preds[next] = append(preds[next], from)
	}
}

func (r *replayer) replayEvents(node summary.Node, guard cond.Set, failed cond.Literal) {
	within := r.within
	r.within = within.And(guard...)
	defer func() { r.within = within }()
	type occurrence struct {
		at, via *heap.Loc
		detail  timeline.Detail
	}
	seen := map[occurrence]bool{}
	for _, i := range node.Events {
		event := r.callee.Events[i]
		if event.Kind.IsLandmark() {
			r.replayLandmark(event, failed)
			continue
		}
		setter := event.Setter
		var via *heap.Loc
		if event.Kind == timeline.Write {
			event.Detail = r.describe(event)
			via = mapPlace(r.callee, event.At, func(id summary.LocID) *heap.Value { return r.referentOf(id).addr })
		}
		for _, term := range r.possible(r.referentOf(event.At).addr).Alternatives() {
			// The statements of a callback are each a place to report.
			at := term.Loc.At(access.Deref)
			if event.Kind == timeline.Escape && !isFollowed(at) {
				continue
			}
			if key := (occurrence{at, via, event.Detail}); !seen[key] || r.callback {
				seen[key] = true
				inherited := r.inherit(event, at)
				inherited.Through = via
				if event.Kind == timeline.Write && event.Key == (timeline.Key{}) && event.Manner != timeline.Restores && isInConditions(at) {
					inherited.Key = r.entry
				}
				if event.Kind == timeline.Write && setter != 0 {
					inherited.Stored = r.given(int(setter) - 1)
				}
				r.emitIf(term.If, inherited)
			}
		}
	}
}

// given returns the value of a parameter of the callee, or of a variable that it captures.
func (r *replayer) given(param int) *heap.Value {
	if param >= r.callee.Params {
		return r.before.Deref(r.arg(param))
	}
	return r.arg(param)
}

// describe adds to a write of the callee what only the call shows.
func (r *replayer) describe(write summary.Event) timeline.Detail {
	detail := write.Detail
	if param := int(write.Setter) - 1; param >= 0 {
		value := r.given(param)
		detail.Setter = r.setterOf(value)
		if r.operand(param) != nil && write.Manner == timeline.Assigns {
			detail.Manner = r.manner(r.referentOf(write.At).addr, r.operand(param), value)
		}
	}
	detail.Key = r.keyAt(r.call, write.Key)
	return detail
}

func (r *replayer) inherit(event summary.Event, at *heap.Loc) *timeline.Event {
	e := &timeline.Event{
		Detail:    event.Detail,
		At:        at,
		Stored:    r.valueOf(event.Stored),
		Chain:     r.chainOf(r.call, r.callee.Way(event.Way)),
		Inherited: timeline.Inherited{Call: r.number, Related: event.Related, Aliased: event.Aliased},
	}
	for i, operand := range event.Operands {
		*[]*timeline.Operand{&e.Subject, &e.Base}[i] = timeline.NewOperand(r.valueOf(operand.Pointer), r.valueOf(operand.Content))
	}
	for _, arg := range event.Args {
		e.Args = append(e.Args, r.valueOf(arg))
	}
	return e
}

func (r *replayer) replayLandmark(event summary.Event, failed cond.Literal) {
	e := r.inherit(event, nil)
	if event.Kind == timeline.Invoke {
		r.replayInvoke(event, e, failed)
		return
	}
	if event.At != 0 {
		for _, target := range r.referentOf(event.At).addr.Targets() {
			e.At = target
		}
	}
	switch {
	case event.Kind == timeline.Request:
		r.emitFallible(e, failed)
		if r.invokes && !e.Uncertain {
			r.receive(e)
		}
	case event.Kind == timeline.Snapshot && e.At != nil:
		r.copied[e.At.Root] = e.Subject
		if original := e.Subject.Object(); original != nil && e.At.Type == nil {
			e.At.Type, e.At.Shape = original.Type, original.Shape
		}
		r.emit(e)
	case event.Kind == timeline.Compare:
		r.emit(e)
	}
}

// replayInvoke makes the call that the callee left to its caller.
func (r *replayer) replayInvoke(event summary.Event, e *timeline.Event, failed cond.Literal) {
	c := callback(e.Args[1:], failed)
	c.bringsCache = slices.ContainsFunc(r.args, func(arg *heap.Value) bool { return arg.Mentions((*heap.Root).LeadsToCache) })
	c.via, c.origins = r.callee.Way(event.Way), r.originsOfInvoke(event)
	outer := r.invoke
	r.invoke = outer*(len(r.callee.Locs)+1) + int(event.At)
	defer func() { r.invoke = outer }()
	var results []*heap.Value
	invoke := func() {
		if event.Method == "" {
			results = r.callValue(e.Args[0], c)
			return
		}
		c.callback = false
		switch targets := r.methodsOf(typesOf(c.arg(0)), nil, event.Method); {
		case targets != nil && r.nesting < bound.NestedCallbacks:
			r.nesting++
			results = r.applyAny(targets, c)
			r.nesting--
		case isSupplied(c.arg(0), 0):
			results = r.invokeSupplied(nil, event.Method, c)
		default:
			results = r.invokeWired(event.Method, c)
		}
	}
	switch {
	case event.Later:
		r.inHandler(invoke)
	case event.Uncertain:
		r.perhaps(invoke)
	default:
		invoke()
	}
	var tuple *heap.Value
	for i, result := range results {
		tuple = tuple.With(ordinal(i), result)
	}
	root := r.callee.Loc(event.At).Root
	r.bound[root] = heap.Join(r.bound[root], tuple)
	for _, result := range results {
		for _, target := range result.Targets() {
			r.before = r.before.Store(target, r.state.Load(target))
		}
	}
	clear(r.resolved)
	clear(r.held)
}
