package query

import (
	"cmp"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// Origin says where an object comes from and, for a copy, where its original does.
func (f *Flow) Origin(pass *analysis.Pass, object *heap.Loc) []trace.Step {
	var steps []trace.Step
	for seen := []*heap.Loc{nil}; !slices.Contains(seen, object); {
		seen = append(seen, object)
		name, root := syntax.Name(pass, object), object.Root
		i := slices.IndexFunc(f.Landmarks, func(e *timeline.Event) bool { return e.Kind == timeline.Snapshot && e.At == object })
		switch {
		case i >= 0:
			snapshot := f.Landmarks[i]
			object = snapshot.Subject.Object()
			original := syntax.Name(pass, object)
			if original == name { // as a parameter or a range variable is
				original = "the value that it is given"
			}
			steps = append(steps, trace.Step{Position: snapshot.Chain.Position, Note: name + " is " + copyNote(snapshot) + " of " + original})
		case root.Origin != nil:
			steps = append(steps, root.Origin.Steps(name+" "+originNote(root))...)
		default:
			steps = append(steps, trace.Step{Position: trace.PositionOf(pass.Fset, f.SSA.Pos()), Note: name + " " + originNote(root)})
		}
	}
	return steps
}

func copyNote(snapshot *timeline.Event) string {
	if snapshot.Shallow {
		return "a shallow copy"
	}
	return "a deep copy"
}

func originNote(root *heap.Root) string {
	callee := ""
	if root.Origin != nil {
		callee = root.Origin.Last().Callee
	}
	switch root.Kind {
	case heap.Cached:
		if callee == "" {
			return "is the informer's cached object"
		}
		return "is read from the informer cache by " + callee
	case heap.Param:
		return "is given by the caller, so what it shares is judged at each call in sight"
	case heap.Global:
		return "comes from a package-level variable or a context"
	case heap.Alloc:
		return "is made here"
	case heap.Copy:
		return "is a deep copy"
	case heap.Reply:
		return "holds what the server has sent"
	case heap.Extracted:
		return "is the copy that a getter of an Unstructured returns"
	case heap.Returned:
		return "comes from a function that the caller supplies"
	default:
		return "comes from " + cmp.Or(callee, "a function value") + ", and is not known to share memory with anything"
	}
}

// Describe says what an event does, or "" for one that only matters as a gap.
func Describe(pass *analysis.Pass, e *timeline.Event) string {
	subject, base := syntax.Name(pass, e.Subject.Object()), syntax.Name(pass, e.Base.Object())
	switch e.Kind {
	case timeline.Write, timeline.Read:
		object := objectAround(e.At)
		verb := "writes"
		if e.Kind == timeline.Read {
			verb = "reads"
		} else if !e.Manner.Visible() {
			verb = "may write, out of sight,"
		}
		if field := FieldAt(e.At); len(field) > 0 {
			return fmt.Sprintf("%s %s of %s", verb, field, syntax.Name(pass, object))
		}
		return verb + " " + syntax.Name(pass, object)
	case timeline.Snapshot:
		return "takes " + copyNote(e) + " of " + subject
	case timeline.Compare:
		return "compares " + subject + " with " + base
	case timeline.Request:
		note := Verb(e) + " is called for " + subject
		if e.Base.Object() != nil {
			note += ", with " + base + " as its base"
		}
		if e.Replies() {
			note += "; the reply overwrites it"
		}
		return note
	case timeline.Invoke:
		return "calls a function that the caller supplies"
	default:
		return ""
	}
}
