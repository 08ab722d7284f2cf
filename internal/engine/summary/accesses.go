package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// toField is the length of the shortest path that names a field: a pointer, and the field.
const toField = 2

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
	left := bound.Writes
	for i, root := range roots {
		depth, share := 2*bound.PathSteps, max(left/(len(roots)-i), bound.WritesOfRoot)
		if root.Kind == heap.Param {
			share = max(share, bound.WritesOfParam)
		}
		if root.Kind == heap.Alloc {
			depth = bound.NewObjectSteps // of a new object, callers ask only which parts are filled in
		}
		left -= s.addWidened(byRoot[root], depth, share)
	}
	s.widenKeys(writes)
}

// addWithin keeps the first locations as they are, and shortens the paths of the others.
func (s selection) addWithin(events []*timeline.Event, limit int) {
	exact := map[*heap.Loc]bool{}
	var others []*timeline.Event
	for _, event := range events {
		if exact[event.At] || len(exact) < limit {
			exact[event.At], s[event] = true, view{event.Detail, event.At}
		} else {
			others = append(others, event)
		}
	}
	s.addWidened(others, toField+1, limit)
}

// addWidened shortens the events' paths until they have at most limit locations,
// or name a field alone. It returns the number of locations.
func (s selection) addWidened(events []*timeline.Event, depth, limit int) int {
	widened := map[*heap.Loc]*heap.Loc{}
	for _, event := range events {
		widened[event.At] = event.At
	}
	distinct := map[*heap.Loc]bool{}
	for {
		clear(distinct)
		deepest := 0
		for _, event := range events { // in a fixed order, since widening makes locations
			if l := widened[event.At]; !distinct[l] {
				widened[event.At] = widen(l, depth)
				distinct[widened[event.At]], deepest = true, max(deepest, l.Depth())
			}
		}
		if len(distinct) <= limit || depth <= toField {
			break
		}
		depth = max(toField, min(depth, deepest)-1)
	}
	for _, event := range events {
		kept := view{event.Detail, widened[event.At]}
		kept.Blurred = kept.Blurred || kept.at != event.At
		if kept.Blurred && event.Kind == timeline.Write && event.Manner.Replaces() {
			kept.Manner = timeline.Alters
		}
		s[event] = kept
	}
	return len(distinct)
}

// widen shortens the path of l, and keeps whether it leaves the storage there.
func widen(l *heap.Loc, depth int) *heap.Loc {
	prefix := l.Prefix(depth)
	if prefix.Storage() != l.Storage() {
		return prefix.At(access.Rest)
	}
	return prefix
}

// widenKeys makes the keys of a location unknown once it has had many.
func (s selection) widenKeys(writes []*timeline.Event) {
	keys := map[*heap.Loc][]timeline.Key{}
	for _, write := range writes {
		switch kept := s[write]; {
		case kept.Key == timeline.Key{} || slices.Contains(keys[kept.at], kept.Key):
		case len(keys[kept.at]) < bound.Keys:
			keys[kept.at] = append(keys[kept.at], kept.Key)
		default:
			kept.Key = timeline.Key{}
			s[write] = kept
		}
	}
}

// distinct drops the events that repeat another. Writes that begin at different
// statements stay apart while there are few, since a finding in a callback
// stands at its own statement.
func (s selection) distinct(events []*timeline.Event) []*timeline.Event {
	if len(events) < 2 {
		return events
	}
	type occurrence struct {
		view
		statement trace.Position
	}
	seen := make(map[occurrence]bool, len(events))
	return slices.DeleteFunc(slices.Clone(events), func(event *timeline.Event) bool {
		key := occurrence{view: s[event]}
		switch {
		case event.Kind == timeline.Invoke:
			key = occurrence{view{event.Detail, timeline.NewOperand(event.Args[0], nil).Object()}, statementOf(event.Chain, true)}
		case event.Kind.IsLandmark():
			key.at = event.Subject.Object()
		case event.Kind == timeline.Write && len(events) <= bound.Writes:
			key.statement = statementOf(event.Chain, false)
		}
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

func statementOf(chain *trace.Chain, last bool) trace.Position {
	if chain == nil {
		return trace.Position{}
	}
	for chain.Next != nil && (last || chain.Callback) {
		chain = chain.Next
	}
	return chain.Position
}
