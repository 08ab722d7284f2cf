package query

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// FlowOf returns the flow of any function of the package, or nil if that was skipped.
func FlowOf(pkg *engine.Package, fn *ssa.Function) *Flow {
	if fn.Syntax() == nil {
		return nil
	}
	for _, around := range pkg.Around(fn.Syntax().Pos()) {
		if around.SSA == fn {
			return New(around)
		}
	}
	return nil
}

// Versioned returns the operand whose resourceVersion the server checks a request against, or nil.
func Versioned(request *timeline.Event) *timeline.Operand {
	switch {
	case request.Subject.Object() == nil:
		return nil
	case request.Verb == model.Update:
		return &request.Subject
	case request.Is(model.Locked) && request.Base.Object() != nil:
		return &request.Base
	}
	return nil
}

// A Stage is an object at the time of a landmark.
type Stage struct {
	*timeline.Operand
	At *timeline.Event
}

// Stages is Lineage with the time of each operand.
func (f *Flow) Stages(operand *timeline.Operand, at *timeline.Event) []Stage {
	stages := []Stage{{operand, at}}
	for i := 0; i < len(stages); i++ {
		for _, snapshot := range f.Snapshots(stages[i].Operand, stages[i].At) {
			if stage := (Stage{&snapshot.Subject, snapshot}); !slices.Contains(stages, stage) {
				stages = append(stages, stage)
			}
		}
	}
	return stages
}

// Renewals returns the events that may give an object another version or name, or put another object in its place.
func (f *Flow) Renewals(operand *timeline.Operand) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(f.Events), func(e *timeline.Event) bool {
		switch e.Kind {
		case timeline.Request:
			return !e.Replies() || !e.Subject.Overlaps(*operand)
		case timeline.Write, timeline.Escape:
			if field, isOwn := operand.FieldOf(e.At); isOwn && e.Kind == timeline.Write {
				return !model.Identifies(field)
			}
			return !slices.ContainsFunc(operand.Objects, func(object *heap.Loc) bool { return object.Within(e.At) })
		default:
			return true
		}
	})
}

// LacksVersion reports whether the program has built the operand, and has given it no resourceVersion.
func (f *Flow) LacksVersion(operand *timeline.Operand, at *timeline.Event) bool {
	return f.IsBuilt(operand, at) && !slices.ContainsFunc(f.Pending(operand, at), func(change Change) bool {
		return slices.Equal(change.Field, model.Version) && !change.Clears
	})
}
