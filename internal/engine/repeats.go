package engine

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A closedSave starts from the server's reply, so that no caller has a hand in
// it, and ends with all its writes on the server.
type closedSave struct {
	*timeline.Event
	writes []*timeline.Event // to the object's own struct; callers cannot see the rest once it is replaced
}

// repeats returns the saves, with their writes, that tell a caller nothing that an
// earlier save has not. Leaving them out keeps a summary from growing with each
// level of a call chain.
func repeats(g *timeline.Graph) map[*timeline.Event]bool {
	repeated := map[*timeline.Event]bool{}
	var run []closedSave // since the last request of another sort
	for _, request := range g.Landmarks {
		if request.Kind == timeline.Snapshot || request.Kind == timeline.Compare {
			continue
		}
		switch save, isClosed := closed(g, request); {
		case !isClosed:
			run = nil
		case slices.ContainsFunc(run, func(earlier closedSave) bool { return save.isLike(earlier) && g.Before(earlier.Event, request) }):
			repeated[request] = true
			for _, write := range save.writes {
				repeated[write] = true
			}
		default:
			run = append(run, save)
		}
	}
	return repeated
}

func closed(g *timeline.Graph, request *timeline.Event) (closedSave, bool) {
	save := closedSave{Event: request}
	if !request.Saves() || !request.Replies() || request.Uncertain || !isReply(request.Subject) {
		return save, false
	}
	var base *timeline.Event
	if len(request.Base.Objects) > 0 {
		i := slices.IndexFunc(g.Landmarks, func(e *timeline.Event) bool {
			return e.Kind == timeline.Snapshot && !e.Shallow && request.Base.MadeAt(e.At) && isReply(e.Subject) && g.Directly(e, request, &request.Subject)
		})
		if i < 0 {
			return save, false
		}
		base = g.Landmarks[i]
	}
	for write, field := range g.Accesses(&request.Subject, timeline.Write) {
		if !g.Directly(write, request, &request.Subject) {
			continue
		}
		// An Update sends the whole spec, so a caller may care which statement changed it.
		isStored := field.Part()&^request.Stores == 0 && (field.Part() != access.Spec || request.Verb == model.Patch)
		if !isStored || !write.Manner.Visible() || write.Uncertain || base != nil && !g.Before(base, write) || !g.Inevitably(write, request) && write.Manner != timeline.Prepares {
			return save, false
		}
		if write.At.Root.Kind != heap.Reply {
			save.writes = append(save.writes, write)
		}
	}
	return save, true
}

func isReply(operand timeline.Operand) bool {
	terms := operand.Content.Alternatives()
	return len(operand.Objects) == 1 && len(terms) == 1 && terms[0].Loc.Root.Kind == heap.Reply &&
		!operand.Content.Mentions(func(root *heap.Root) bool { return root != terms[0].Loc.Root && root.Kind != heap.Alloc })
}

func (s closedSave) isLike(earlier closedSave) bool {
	differs := func(kind model.Option) bool { return s.Is(kind) != earlier.Is(kind) }
	if s.Detail != earlier.Detail || !s.Subject.Is(earlier.Subject) || slices.ContainsFunc([]model.Option{model.Raw, model.Strategic, model.Locked}, differs) {
		return false
	}
	return !slices.ContainsFunc(s.writes, func(write *timeline.Event) bool {
		return !slices.ContainsFunc(earlier.writes, func(other *timeline.Event) bool {
			return other.Detail == write.Detail && (other.At == write.At || other.At.Root.Kind == heap.Alloc && write.At.Root.Kind == heap.Alloc)
		})
	})
}
