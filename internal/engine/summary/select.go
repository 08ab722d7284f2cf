package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// selectInvokes returns the calls that a summary leaves to its callers. Past the bound
// it keeps the first call of each function, and those that pass on a cached object.
func (e *encoder) selectInvokes() []*timeline.Event {
	invokes := slices.DeleteFunc(slices.Clone(e.Graph.Landmarks), func(e *timeline.Event) bool { return e.Kind != timeline.Invoke })
	if len(invokes) > bound.OpenCalls {
		invokes = selection{}.distinct(invokes)
	}
	if len(invokes) <= bound.OpenCalls {
		return invokes
	}
	e.out.Widened = bound.OnOpenCalls
	kept := slices.Clone(invokes[:bound.OpenCalls])
	for _, invoke := range invokes[bound.OpenCalls:] {
		isRepeat := slices.ContainsFunc(kept, func(other *timeline.Event) bool {
			return other.Method == invoke.Method && heap.Equal(other.Args[0], invoke.Args[0])
		})
		if !isRepeat && len(kept) < 2*bound.OpenCalls || slices.ContainsFunc(invoke.Args, func(arg *heap.Value) bool { return arg.Mentions((*heap.Root).LeadsToCache) }) {
			kept = append(kept, invoke)
		}
	}
	return kept
}

// A selection holds the events that a caller can observe.
type selection map[*timeline.Event]view

// A view is an event as far as a summary keeps it.
type view struct {
	timeline.Detail
	at *heap.Loc
}

func (s selection) lacks(event *timeline.Event) bool {
	_, ok := s[event]
	return !ok
}

func (s selection) in(node *timeline.Node) []*timeline.Event {
	if !slices.ContainsFunc(node.Events, s.lacks) {
		return node.Events
	}
	return slices.DeleteFunc(slices.Clone(node.Events), s.lacks)
}

func (e *encoder) selectEvents() selection {
	visible := map[*heap.Root]bool{}
	for root := range e.roots {
		visible[root] = root.Kind != heap.Global
	}
	isVisible := func(root *heap.Root) bool { return root.Kind == heap.Param || visible[root] }

	events := slices.DeleteFunc(slices.Clone(e.Graph.Events), func(event *timeline.Event) bool { return e.Repeats[event] })

	// A copy of something visible matters if a request or a comparison uses it.
	derived := map[*heap.Root]bool{}
	matters := func(root *heap.Root) bool { return isVisible(root) || derived[root] }
	for _, event := range events {
		if event.Kind == timeline.Snapshot && mentions(event.Subject, matters) {
			derived[event.At.Root] = true
		}
	}
	selected := selection{}
	var landmarks []*timeline.Event
	used := map[*heap.Root]bool{}
	for _, event := range slices.Backward(events) {
		isUsed := event.Kind == timeline.Snapshot && derived[event.At.Root] && (used[event.At.Root] || isVisible(event.At.Root))
		// A reply ends the changes before it, also those to an object that only a later event uses.
		isUsed = isUsed || event.Replies() && event.Subject.Pointer.Mentions(func(root *heap.Root) bool { return used[root] })
		if isUsed || concernsCaller(event, matters) || event.Kind == timeline.Invoke && slices.Contains(e.invokes, event) {
			selected[event] = view{event.Detail, event.At}
			landmarks = append(landmarks, event)
			for _, root := range slices.Concat(event.Subject.Roots(), event.Base.Roots()) {
				used[root] = true
			}
		}
	}
	for _, event := range landmarks {
		if event.Replies() {
			used[event.At.Root] = true
		}
	}

	accesses := map[timeline.Kind][]*timeline.Event{}
	for _, event := range events {
		switch {
		case event.Kind.IsLandmark() || !isVisible(event.At.Root) && !used[event.At.Root] || !e.outlives(event.At, used[event.At.Root]):
		case event.Manner == timeline.Supplied:
		default:
			accesses[event.Kind] = append(accesses[event.Kind], event)
		}
	}
	selected.addWrites(accesses[timeline.Write])
	selected.addWithin(accesses[timeline.Read], bound.Reads)
	selected.addWithin(accesses[timeline.Escape], bound.Escapes)
	return selected
}

func mentions(operand timeline.Operand, test func(*heap.Root) bool) bool {
	return operand.Pointer.Mentions(test) || operand.Content.Mentions(test)
}

func concernsCaller(event *timeline.Event, matters func(*heap.Root) bool) bool {
	switch event.Kind {
	case timeline.Compare:
		return mentions(event.Subject, isParam) && mentions(event.Base, isParam)
	case timeline.Request:
		// An update of another object may carry a part of the caller's.
		carries := event.Saves() && event.Subject.Content.Mentions(isParam)
		return carries || event.Subject.Pointer.Mentions(matters) || event.Base.Pointer.Mentions(matters)
	default:
		return false
	}
}

// outlives reports whether what happens at l still needs telling after the
// function returns. A write to the cache, or to a getter's copy, has met its source by then.
func (e *encoder) outlives(l *heap.Loc, isSent bool) bool {
	switch l.Root.Kind {
	case heap.Cached, heap.Extracted, heap.Global, heap.Func:
		return false
	case heap.Alloc:
		return l.Root.Object().Shape.IsObject()
	case heap.Unknown, heap.Copy:
		return isSent || l.Object() != nil || slices.ContainsFunc(e.Results, func(result *heap.Value) bool {
			return result.Mentions(func(root *heap.Root) bool { return root == l.Root })
		})
	default:
		return true
	}
}
