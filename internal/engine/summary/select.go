package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Past maxWrites the paths of a summary's writes widen until they fit. Reads
// and calls of supplied functions past their bounds are left out.
const (
	maxWrites       = 400
	minWritesOfRoot = 8
	maxReads        = 160
	maxInvokes      = 32
)

// selectInvokes returns the calls that a summary leaves to its callers.
func selectInvokes(events []*timeline.Event) []*timeline.Event {
	invokes := slices.DeleteFunc(slices.Clone(events), func(e *timeline.Event) bool { return e.Kind != timeline.Invoke })
	if len(invokes) > maxInvokes {
		invokes = selection{}.distinct(invokes)
	}
	return invokes[:min(len(invokes), maxInvokes)]
}

// A selection holds the events that a caller can observe, each with the
// location that it keeps.
type selection map[*timeline.Event]*heap.Loc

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
		if isUsed || concernsCaller(event, matters) || event.Kind == timeline.Invoke && slices.Contains(e.invokes, event) {
			selected[event] = event.At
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

	var writes, reads []*timeline.Event
	for _, event := range events {
		switch {
		case event.Kind.IsLandmark() || !isVisible(event.At.Root) && !used[event.At.Root] || !outlives(event.At):
		case event.Manner == timeline.Supplied:
		case event.Kind == timeline.Write:
			writes = append(writes, event)
		default:
			reads = append(reads, event)
		}
	}
	selected.addWrites(writes)
	selected.addReads(reads)
	return selected
}

func mentions(operand timeline.Operand, test func(*heap.Root) bool) bool {
	return operand.Pointer.Mentions(test) || operand.Content.Mentions(test)
}

func concernsCaller(event *timeline.Event, matters func(*heap.Root) bool) bool {
	isParam := func(root *heap.Root) bool { return root.Kind == heap.Param }
	switch event.Kind {
	case timeline.Compare:
		return mentions(event.Subject, isParam) && mentions(event.Base, isParam)
	case timeline.Request:
		// An update of another object may carry a part of the caller's.
		carries := (event.Verb == model.Update || event.Verb == model.Patch) && event.Subject.Content.Mentions(isParam)
		return carries || event.Subject.Pointer.Mentions(matters) || event.Base.Pointer.Mentions(matters)
	default:
		return false
	}
}

// outlives reports whether what happens at l still needs telling after the
// function returns. A write to the cache, or to a getter's copy, has been judged by then.
func outlives(l *heap.Loc) bool {
	switch l.Root.Kind {
	case heap.Cached, heap.Extracted, heap.Global, heap.Func:
		return false
	case heap.Alloc:
		return l.Root.Object().Shape.IsObject()
	default:
		return true
	}
}

// addWrites keeps the paths of a root's writes as long as their number allows.
// The root with the most gives way first, so that it costs the others no detail.
func (s selection) addWrites(writes []*timeline.Event) {
	byRoot := map[*heap.Root][]*timeline.Event{}
	var roots []*heap.Root
	for _, write := range writes {
		if byRoot[write.At.Root] == nil {
			roots = append(roots, write.At.Root)
		}
		byRoot[write.At.Root] = append(byRoot[write.At.Root], write)
	}
	slices.SortStableFunc(roots, func(a, b *heap.Root) int { return len(byRoot[a]) - len(byRoot[b]) })
	left := maxWrites
	for i, root := range roots {
		depth, share := 2*heap.MaxDepth, max(left/(len(roots)-i), minWritesOfRoot)
		if root.Kind == heap.Param {
			share = max(share, maxWrites/4)
		}
		if root.Kind == heap.Alloc {
			depth = 3 // of a new object, callers ask only which parts are filled in
		}
		for depth > 2 && countWidened(byRoot[root], depth) > share {
			depth = min(depth-1, heap.MaxDepth/2)
		}
		left -= countWidened(byRoot[root], depth)
		for _, write := range byRoot[root] {
			s[write] = widen(write.At, depth)
		}
	}
}

func countWidened(writes []*timeline.Event, depth int) int {
	distinct := map[*heap.Loc]bool{}
	for _, write := range writes {
		distinct[widen(write.At, depth)] = true
	}
	return len(distinct)
}

// widen shortens the path of l, and keeps whether it leaves the storage there.
func widen(l *heap.Loc, depth int) *heap.Loc {
	prefix := l.Prefix(depth)
	if rest, _ := l.Below(prefix); rest.Leaves() {
		return prefix.At(access.Rest)
	}
	return prefix
}

func (s selection) addReads(reads []*timeline.Event) {
	distinct := map[*heap.Loc]bool{}
	for _, read := range reads {
		if distinct[read.At] || len(distinct) < maxReads {
			distinct[read.At], s[read] = true, read.At
		}
	}
}
