package engine

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A site is the part of the timeline that one instruction makes.
type site struct {
	first, end *timeline.Node
	events     []*timeline.Event
}

// A recorder holds the site of the current instruction as it grows.
type recorder struct {
	site
	hop         *trace.Chain
	within      cond.Set // the guards of the callees that are being replayed
	replays     int      // numbers the summaries replayed so far
	nesting     int      // of callbacks
	unsure      bool     // what is recorded now may happen, at some time
	inEachRound bool     // it happens for each element of a list
	handling    bool     // what is recorded now happens in an event handler

	calling   []*heap.Root // the closures that are being replayed
	recursive []*heap.Root // those that the instruction has found to call themselves
}

// record runs the interpretation of instr and keeps its events, in place of
// those of an earlier round.
func (f *frame) record(instr ssa.Instruction, interpret func()) {
	f.instr, f.site, f.hop, f.recursive = instr, site{}, nil, nil
	before := f.state
	interpret()
	f.remember(before)
	f.widen(f.space.TakeWidened())
	if f.first != nil {
		f.sites[instr] = f.site
	} else {
		delete(f.sites, instr)
	}
}

// here returns the current instruction as the start of a trace.
func (f *frame) here() *trace.Chain {
	if f.hop == nil {
		f.hop = f.hops.of(f.fn, f.instr)
	}
	return f.hop
}

func (f *frame) newNode(assume ...cond.Literal) *timeline.Node {
	return &timeline.Node{Known: f.conds.Known(f.block).And(f.within...), Assume: cond.All(assume...)}
}

// cursor returns the node that the next event follows.
func (f *frame) cursor() *timeline.Node {
	if f.first == nil {
		f.first = f.newNode()
		f.end = f.first
	}
	return f.end
}

// stamp completes an event, and reports whether it is worth recording.
func (f *frame) stamp(e *timeline.Event) bool {
	if e.Kind == timeline.Write && len(e.Args) > 0 && slices.Equal(e.Args[0].Targets(), []*heap.Loc{e.At}) {
		return false // assigned to itself
	}
	e.Site, e.Uncertain = f.instr, e.Uncertain || f.unsure
	if e.Chain == nil {
		e.Chain = f.here()
	}
	if f.handling && e.Kind == timeline.Invoke {
		e.Later = true
	}
	if f.handling && !e.Later && e.CacheTarget() == nil && (e.Kind != timeline.Escape || !e.At.Root.LeadsToCache()) {
		return false
	}
	if e.Kind == timeline.Write {
		e.Blurred = e.Blurred || e.At.Step == access.Rest && e.Manner != timeline.Decodes
		e.InDefaulter = e.InDefaulter || f.inDefaulter
		e.IfEmpty = e.IfEmpty || f.isEmptyHere(e.At)
	}
	if object := e.Subject.Object(); e.Kind == timeline.Request && object != nil && f.layout.Loop(f.block) != nil {
		e.Looped = e.Looped || object.Root.Kind == heap.Param && !object.Through(access.Elem)
	}
	if setsDeletion(e) {
		f.deletionChanges = append(f.deletionChanges, e)
	}
	f.events = append(f.events, e)
	return true
}

// emit records an event that happens next.
func (f *frame) emit(e *timeline.Event) {
	if !f.stamp(e) {
		return
	}
	if node := f.cursor(); !isPlain(node) || isLandmark(e) {
		f.end = node.Then(f.newNode())
	}
	f.end.Events = append(f.end.Events, e)
}

// emitIf records an event that happens only where guard holds.
func (f *frame) emitIf(guard cond.Set, e *timeline.Event) {
	guard = guard.Keep(func(l cond.Literal) bool { _, isQuestion := l.Question(); return isQuestion })
	if len(guard) == 0 {
		f.emit(e)
	} else if f.stamp(e) {
		from := f.cursor()
		guarded := from.Then(f.newNode(guard...))
		guarded.Events = []*timeline.Event{e}
		f.end = from.Then(guarded.Then(f.newNode()))
	}
}

// emitFallible records a request or a call that fails exactly if failed holds.
func (f *frame) emitFallible(e *timeline.Event, failed cond.Literal) {
	if e.Uncertain || f.unsure {
		f.emit(e)
		return
	}
	f.stamp(e)
	from := f.cursor()
	accepted, refused := from.Then(f.newNode(failed.Not())), from.Then(f.newNode(failed))
	accepted.Events, accepted.Refusal = []*timeline.Event{e}, refused
	refused.Events, refused.Refused = accepted.Events, true
	f.end = accepted.Then(refused.Then(f.newNode()))
}

func isLandmark(e *timeline.Event) bool { return e.Kind.IsLandmark() && !e.Uncertain }

// isPlain reports whether more writes and reads can join the node.
func isPlain(node *timeline.Node) bool {
	return len(node.Next) == 0 && len(node.Assume) == 0 && len(node.Assign) == 0 &&
		(len(node.Events) == 0 || !isLandmark(node.Events[0]))
}

// either interprets n alternatives, and joins their states and results.
func (f *frame) either(n int, alternative func(int) []*heap.Value) []*heap.Value {
	if n == 1 {
		return alternative(0)
	}
	from, before, end := f.cursor(), f.state, f.newNode()
	var results []*heap.Value
	var after heap.State
	for i := range n {
		f.end, f.state = from.Then(f.newNode()), before
		for j, result := range alternative(i) {
			results = slices.Grow(results, j+1)[:max(len(results), j+1)]
			results[j] = heap.Join(results[j], result)
		}
		f.end.Then(end)
		if i == 0 {
			after = f.state
		}
		after, _ = after.Join(f.state)
	}
	f.end, f.state = end, after
	return results
}

// perhaps interprets something that may run, now or at another time.
func (f *frame) perhaps(interpret func()) {
	before, unsure := f.state, f.unsure
	f.unsure = true
	interpret()
	f.unsure = unsure
	f.state, _ = before.Join(f.state)
}
