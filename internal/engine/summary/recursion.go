package summary

import (
	"fmt"
	"slices"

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
	plain.Events = slices.DeleteFunc(slices.Clone(s.Events), func(e Event) bool { return e.Kind == timeline.Invoke })
	plain.Stores = slices.DeleteFunc(slices.Clone(s.Stores), func(store Store) bool { return len(s.pathOf(store.At)) > outlineDepth })
	plain.Nodes, plain.Enclosed = nil, 0
	plain.Roots = slices.Clone(s.Roots)
	for i := range plain.Roots {
		plain.Roots[i].Func = nil
	}
	return plain.Unordered()
}

// outlineDepth is how much of a path decides whether recursion has reached its
// fixed point. A recursive type has more paths than are worth listing.
const outlineDepth = 5

// Outline lists what the function writes, returns and stores, coarsely enough
// that a recursive function has a finite number of lines.
func (s *Summary) Outline() []string {
	if s == nil {
		return nil
	}
	var lines []string
	for _, event := range s.Events {
		if event.Kind == timeline.Write {
			lines = append(lines, "writes "+s.outlineOf(event.At))
		}
	}
	for i, result := range s.Results {
		for _, term := range result.Terms {
			lines = append(lines, fmt.Sprint("returns ", i, " ", s.outlineOf(term.Loc)))
		}
	}
	for _, store := range s.Stores {
		lines = append(lines, "stores "+s.outlineOf(store.At))
	}
	return lines
}

func (s *Summary) outlineOf(id LocID) string {
	root := s.Roots[s.Loc(id).Root]
	if root.Kind != heap.Param {
		return fmt.Sprint(root.Kind)
	}
	path := s.pathOf(id)
	return fmt.Sprint(root.Index, []access.Step(path[:min(len(path), outlineDepth)]))
}

func (s *Summary) pathOf(id LocID) access.Path {
	var path access.Path
	for ; s.Loc(id).Parent != 0; id = s.Loc(id).Parent {
		path = append(path, s.Loc(id).Step)
	}
	slices.Reverse(path)
	return path
}
