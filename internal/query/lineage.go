package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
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

// StaleCopySteps show the DeepCopy that has made one of the operands, and yet shares the changed memory with its original.
func (f *Flow) StaleCopySteps(change Change, operands ...timeline.Operand) []trace.Step {
	for _, e := range f.Certain(timeline.Snapshot) {
		_, isOfOriginal := e.Subject.FieldOf(change.At)
		isOperand := func(operand timeline.Operand) bool {
			_, isShared := operand.FieldOf(change.At)
			return isShared && slices.Contains(operand.Roots(), e.At.Root)
		}
		if !e.Shallow && isOfOriginal && slices.ContainsFunc(operands, isOperand) {
			return e.Chain.Steps("this DeepCopy is out of date, and leaves " + change.Field.Collection().String() + " shared")
		}
	}
	return nil
}
