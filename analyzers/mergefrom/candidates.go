package mergefrom

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A bug is a patch that leaves out changes.
type bug struct {
	check   string
	flow    *query.Flow
	patch   query.Patch
	lost    []query.Change // may be empty for same-base
	callers []*query.Flow  // all that may call the function
}

func (b bug) Events() []*timeline.Event {
	events := []*timeline.Event{b.patch.Event}
	for _, change := range b.lost {
		events = append(events, change.Event)
	}
	return events
}

// An omission is one change that a patch does not carry.
type omission struct {
	query.Change
	flow  *query.Flow
	patch query.Patch
}

func (o omission) Events() []*timeline.Event { return []*timeline.Event{o.patch.Event, o.Event} }

// judge returns what is wrong with a patch: the first check that has a change without an excuse.
func judge(in *rule.Inquiry, f *query.Flow, patch query.Patch) (bug, bool) {
	b := bug{flow: f, patch: patch}
	if in != nil {
		b.callers = in.Flows
	}
	if patch.Subject.Is(patch.Base) {
		b.check, b.lost = sameBase, b.omitted(nil, patch.Shared, nil)
		return b, !sameBaseExcuses.Cover(in, b)
	}
	if b.check, b.lost = shallowBase, b.omitted(in, patch.Shared, shallowExcuses); len(b.lost) == 0 {
		b.check, b.lost = lateBase, b.late(in)
	}
	if len(b.lost) == 0 {
		b.check, b.lost = swapped, b.backwards(in)
	}
	return b, len(b.lost) > 0 && !patchExcuses.Cover(in, b)
}

// omitted returns the changes that set a value, and that neither the common excuses nor the others cover.
func (b bug) omitted(in *rule.Inquiry, changes []query.Change, others rule.Excuses[omission]) []query.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change query.Change) bool {
		o := omission{change, b.flow, b.patch}
		return !change.SetsValue() || commonExcuses.Cover(in, o) || others.Cover(in, o)
	})
}

// late returns the changes that came before the snapshot.
func (b bug) late(in *rule.Inquiry) []query.Change {
	if len(b.patch.Early) == 0 || b.patch.Fork() == nil {
		return nil
	}
	return b.omitted(in, b.patch.Early, lateExcuses)
}

// backwards returns the changes that make the base the desired state: they went
// into the base, or they were copied from it into the target.
func (b bug) backwards(in *rule.Inquiry) []query.Change {
	if b.patch.Fork() != nil {
		return b.omitted(in, b.patch.Reversed, swappedExcuses)
	}
	if slices.ContainsFunc(b.patch.Sent, func(change query.Change) bool { return !isCopiedFromBase(b.patch, change) }) {
		return nil
	}
	return b.omitted(in, b.patch.Sent, nil)
}

func isCopiedFromBase(patch query.Patch, change query.Change) bool {
	path := access.Path(change.Field)
	value := patch.Subject.Content.Field(path...)
	return len(path) > 0 && !slices.Contains(path, access.Elem) && patch.Subject.Content.Assigns(path) && value != nil && heap.Equal(value, patch.Base.Content.Field(path...))
}

// claims returns the changes that a patch fails to send because of its base.
func claims(f *query.Flow, request *timeline.Event) []query.Change {
	patch, ok := f.PatchOf(request)
	if !ok {
		return nil
	}
	return slices.Concat(patch.Shared, bug{flow: f, patch: patch}.late(nil))
}
