package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// Snapshots returns the snapshots that an operand of the landmark at was made by.
func (f *Flow) Snapshots(operand *timeline.Operand, at *timeline.Event) []*timeline.Event {
	var snapshots []*timeline.Event
	for _, e := range f.Landmarks {
		if e.Kind == timeline.Snapshot && operand.MadeAt(e.At) && f.Directly(e, at, operand) {
			snapshots = append(snapshots, e)
		}
	}
	return snapshots
}

// Lineage returns an operand of the landmark at, and all that it is a copy of.
func (f *Flow) Lineage(operand *timeline.Operand, at *timeline.Event) []*timeline.Operand {
	return f.addLineage(nil, operand, at)
}

func (f *Flow) addLineage(lineage []*timeline.Operand, operand *timeline.Operand, at *timeline.Event) []*timeline.Operand {
	if slices.Contains(lineage, operand) {
		return lineage
	}
	lineage = append(lineage, operand)
	for _, snapshot := range f.Snapshots(operand, at) {
		lineage = f.addLineage(lineage, &snapshot.Subject, snapshot)
	}
	return lineage
}

// IsBuilt reports whether the program has made the operand itself, as opposed
// to reading it from the server or being given it.
func (f *Flow) IsBuilt(operand *timeline.Operand, at *timeline.Event) bool {
	lineage := f.Lineage(operand, at)
	return slices.ContainsFunc(lineage[len(lineage)-1].Content.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind == heap.Alloc
	})
}
