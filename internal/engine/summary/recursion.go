package summary

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Unordered returns the same effects, with nothing said about when they happen.
func (s *Summary) Unordered() *Summary {
	if s == nil || len(s.Events) == 0 {
		return s
	}
	unordered := *s
	unordered.Events = slices.Clone(s.Events)
	all := Node{Returns: true}
	for i := range unordered.Events {
		unordered.Events[i].Uncertain = true
		all.Events = append(all.Events, i)
	}
	unordered.Nodes = []Node{all}
	return &unordered
}

// Provisional is what a recursive call is taken to do: the same in no order, and
// without callbacks and deep stores, which would multiply with each round.
func (s *Summary) Provisional() *Summary {
	if s == nil {
		return nil
	}
	plain := *s
	plain.Events = slices.DeleteFunc(s.distinctEvents(), func(e Event) bool { return e.Kind == timeline.Invoke || e.Kind == timeline.Compare })
	plain.Stores = slices.DeleteFunc(slices.Clone(s.Stores), func(store Store) bool { return len(s.pathOf(store.At)) > bound.OutlineSteps })
	plain.Nodes, plain.Enclosed, plain.closures = nil, 0, nil
	plain.Roots = slices.Clone(s.Roots)
	for i := range plain.Roots {
		plain.Roots[i].Closure = 0
	}
	return plain.Unordered()
}

// HasOrder reports whether a caller learns more from the summary than from Provisional.
func (s *Summary) HasOrder() bool {
	return s != nil && slices.ContainsFunc(s.Events, func(e Event) bool { return e.Kind == timeline.Request || e.Kind == timeline.Invoke })
}

// A Line is one thing in an outline.
type Line struct {
	verb   string
	result int
	kind   heap.Kind
	param  int
	path   [bound.OutlineSteps]access.Step
}

// Coarse returns the line without its path, except for whether that goes through a pointer again.
func (l Line) Coarse() Line {
	leaves := access.Path(l.path[1:]).Leaves()
	if l.path = [bound.OutlineSteps]access.Step{}; leaves {
		l.path[0] = access.Rest
	}
	return l
}

// Outline lists what the function writes, sends, returns and stores, coarsely
// enough that a recursive function has a finite number of lines.
func (s *Summary) Outline() []Line {
	if s == nil {
		return nil
	}
	var lines []Line
	for _, event := range s.Events {
		switch {
		case event.Kind == timeline.Write && event.Manner.Visible():
			lines = append(lines, s.line("writes", 0, event.At))
		case event.Kind == timeline.Request:
			lines = append(lines, Line{verb: "sends", result: int(event.Verb)})
		}
	}
	for i, result := range s.Results {
		for _, term := range result.Terms {
			lines = append(lines, s.line("returns", i, term.Loc))
		}
	}
	for _, store := range s.Stores {
		lines = append(lines, s.line("stores", 0, store.At))
	}
	for _, path := range s.Shares {
		lines = append(lines, Line{verb: "shares"})
		copy(lines[len(lines)-1].path[:], path)
	}
	return lines
}

func (s *Summary) line(verb string, result int, id LocID) Line {
	root := s.Roots[s.Loc(id).Root]
	line := Line{verb: verb, result: result, kind: root.Kind}
	if root.Kind == heap.Param {
		line.param = root.Index
		copy(line.path[:], s.pathOf(id))
	}
	return line
}

func (s *Summary) pathOf(id LocID) access.Path {
	var path access.Path
	for ; s.Loc(id).Parent != 0; id = s.Loc(id).Parent {
		path = append(path, s.Loc(id).Step)
	}
	slices.Reverse(path)
	return path
}

// Outward returns what the function does to its arguments and what it returns, in no order.
func (s *Summary) Outward() *Summary {
	outward := *s
	outward.Events = slices.DeleteFunc(s.distinctEvents(), func(e Event) bool {
		return e.Kind == timeline.Read || e.Kind == timeline.Escape || e.Kind == timeline.Compare
	})
	outward.Nodes = nil
	return outward.Unordered()
}

// distinctEvents returns the events without the accesses that only differ in their order.
func (s *Summary) distinctEvents() []Event {
	type occurrence struct {
		timeline.Detail
		at LocID
	}
	seen := map[occurrence]bool{}
	return slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool {
		e.Uncertain = true
		repeats := !e.Kind.IsLandmark() && seen[occurrence{e.Detail, e.At}]
		seen[occurrence{e.Detail, e.At}] = true
		return repeats
	})
}
