package summary

import (
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/access"
	"github.com/aliaslint/aliaslint/internal/heap"
	"github.com/aliaslint/aliaslint/internal/timeline"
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
	var path access.Path
	for ; s.Loc(id).Parent != 0; id = s.Loc(id).Parent {
		path = append(path, s.Loc(id).Step)
	}
	return fmt.Sprint(root.Index, path[max(0, len(path)-outlineDepth):])
}
