package query

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// Repeats returns the saves, with their writes, that tell a caller nothing that an
// earlier save has not. Leaving them out keeps a summary from growing with each
// level of a call chain.
func (f *Flow) Repeats() map[*timeline.Event]bool {
	repeats := map[*timeline.Event]bool{}
	var run []*timeline.Event // the settled saves since the last request that may lose something
	for _, save := range f.Landmarks {
		switch {
		case save.Kind == timeline.Snapshot || save.Kind == timeline.Compare:
		case !f.isSettled(save):
			run = nil
		case slices.ContainsFunc(run, func(earlier *timeline.Event) bool { return f.repeats(save, earlier) }):
			repeats[save] = true
			for _, change := range f.ownStorage(save) {
				repeats[change.Event] = true
			}
		default:
			run = append(run, save)
		}
	}
	return repeats
}

// isSettled reports whether a save starts from the server's reply, so that no
// caller has a hand in it, and stores just what it was meant to.
func (f *Flow) isSettled(save *timeline.Event) bool {
	if save.Verb != model.Update && save.Verb != model.Patch || !save.Replies() || save.Uncertain || !isReply(save.Subject) {
		return false
	}
	if len(save.Base.Objects) > 0 && !slices.ContainsFunc(f.Snapshots(&save.Base, save), func(e *timeline.Event) bool { return isReply(e.Subject) }) {
		return false
	}
	return !slices.ContainsFunc(f.Pending(&save.Subject, save), func(change Change) bool {
		return !change.IsCause() || savesSpec(save) && changesSpec(change) || !f.Sends(save, change) || !f.Inevitably(change.Event, save)
	})
}

func isReply(operand timeline.Operand) bool {
	terms := operand.Content.Alternatives()
	return len(operand.Objects) == 1 && len(terms) == 1 && terms[0].Loc.Root.Kind == heap.Reply &&
		!operand.Content.Mentions(func(root *heap.Root) bool { return root != terms[0].Loc.Root && root.Kind != heap.Alloc })
}

func (f *Flow) repeats(save, earlier *timeline.Event) bool {
	differs := func(kind model.Option) bool { return save.Is(kind) != earlier.Is(kind) }
	if save.Detail != earlier.Detail || !save.Subject.Is(earlier.Subject) || !f.Before(earlier, save) ||
		slices.ContainsFunc([]model.Option{model.Raw, model.Strategic, model.Locked}, differs) {
		return false
	}
	made := f.ownStorage(earlier)
	return !slices.ContainsFunc(f.ownStorage(save), func(change Change) bool {
		return !slices.ContainsFunc(made, func(other Change) bool { return other.At == change.At && other.Detail == change.Detail })
	})
}

// ownStorage returns the changes to the struct that a save is given. Those behind
// its pointers are to a reply, which callers cannot see once it is replaced.
func (f *Flow) ownStorage(save *timeline.Event) []Change {
	return slices.DeleteFunc(slices.Clone(f.Pending(&save.Subject, save)), func(change Change) bool { return change.At.Root.Kind == heap.Reply })
}
