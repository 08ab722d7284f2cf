package writeback

import (
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/aliaslint/aliaslint/analyzers/mergefrom"
	"github.com/aliaslint/aliaslint/analyzers/specmutation"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// An erasure is a request whose reply overwrites changes that are needed later.
type erasure struct {
	flow          *query.Flow
	request       *timeline.Event
	claimed       func() []query.Change // by other rules
	savesStatusOf func(types.Type) bool // by the subresource, anywhere in sight
	replies       func() []*timeline.Event
	isInTestSuite bool
	losses        []loss
	others        []erasure // of the whole package
}

func (e erasure) Events() []*timeline.Event {
	events := []*timeline.Event{e.request}
	for _, lost := range e.losses {
		events = append(events, lost.Event)
	}
	return events
}

// A loss is a change that a reply overwrites, and a later save or read that may miss it.
type loss struct {
	query.Change
	by     *erasure
	needed *timeline.Event // nil until one is found
}

func (l loss) Events() []*timeline.Event {
	return slices.DeleteFunc([]*timeline.Event{l.by.request, l.Event, l.needed}, func(e *timeline.Event) bool { return e == nil })
}

func erasures(in *rule.Inquiry, f *query.Flow, savesStatusOf func(types.Type) bool) []erasure {
	var found []erasure
	strays := sync.OnceValue(func() []query.Change { return specmutation.Rule.Claims(f, nil) })
	for _, request := range f.Certain(timeline.Request) {
		if !request.Replies() || request.Verb == model.Upsert && f.IsBuilt(&request.Subject, request) {
			continue
		}
		e := erasure{flow: f, request: request, savesStatusOf: savesStatusOf, isInTestSuite: syntax.IsInTestSuite(in.Pass, request.Chain.Position)}
		e.replies = sync.OnceValue(e.withLaterReplies)
		e.claimed = sync.OnceValue(func() []query.Change { return slices.Concat(strays(), mergefrom.Rule.Claims(f, request)) })
		for _, change := range f.Pending(&request.Subject, request) {
			if request.Verb == model.Upsert && change.Field.Part() != access.Status {
				continue // that is for the other check
			}
			if l, ok := (loss{Change: change, by: &e}).judge(in); ok {
				e.losses = append(e.losses, l)
			}
		}
		if len(e.losses) > 0 {
			found = append(found, e)
		}
	}
	return found
}

// judge finds the first save, or else read, that misses the change.
func (l loss) judge(in *rule.Inquiry) (loss, bool) {
	switch {
	case !l.Manner.Visible():
		if l.needed = l.statusPatchOnSameBase(); l.needed == nil || requestExcuses.Cover(in, l) {
			return l, false
		}
	case !l.SetsValue() || l.by.flow.Sends(l.by.request, l.Change) || changeExcuses.Cover(in, l):
		return l, false
	default:
		l.needed = l.firstNeed(in)
	}
	return l, !needExcuses.Cover(in, l)
}

func (l loss) firstNeed(in *rule.Inquiry) *timeline.Event {
	e := l.by
	for _, save := range e.laterSaves(l.Field.Part()) {
		if l.needed = save; !l.isTransient() && e.flow.Before(l.Event, save) && !saveExcuses.Cover(in, l) {
			return save
		}
	}
	for _, reply := range l.replies() {
		for _, read := range e.flow.Touching(afterReply(reply), timeline.Read) {
			isMissed := !l.Blurred && l.Field.Contains(read.Field) && read.Field.Part() != access.Metadata && !slices.Contains(read.Field, access.Elem) &&
				e.flow.Directly(reply, read.Event, &reply.Subject) && e.flow.Before(l.Event, read.Event)
			if l.needed = read.Event; isMissed && !readExcuses.Cover(in, l) {
				return read.Event
			}
		}
	}
	return nil
}

// replies returns the request and, for a working value, the later ones for the same object: no reply brings that back.
func (l loss) replies() []*timeline.Event {
	e := l.by
	if !l.isWorkingValue() {
		return []*timeline.Event{e.request}
	}
	return e.replies()
}

// withLaterReplies returns the request, and those after it that overwrite the same object.
func (e erasure) withLaterReplies() []*timeline.Event {
	return slices.DeleteFunc(e.flow.Certain(timeline.Request), func(later *timeline.Event) bool {
		return later != e.request && (!later.Replies() || !later.Subject.Is(e.request.Subject) || !e.flow.Before(e.request, later))
	})
}

// afterReply is the object of a request once the reply is in it.
func afterReply(request *timeline.Event) *timeline.Operand {
	after := timeline.NewOperand(request.Subject.Pointer, request.At.Initial())
	return &after
}

func (e erasure) afterwards() *timeline.Operand { return afterReply(e.request) }

func (e erasure) laterSaves(part access.Part) []*timeline.Event {
	saves := e.flow.LaterSaves(e.request, part)
	for _, transfer := range e.flow.LaterTransfers(e.request, part) {
		if !slices.Contains(saves, transfer) {
			saves = append(saves, transfer)
		}
	}
	return saves
}

// statusPatchOnSameBase handles a change that the engine cannot see: an object
// from an opaque call, patched and then status-patched against one base.
func (l loss) statusPatchOnSameBase() *timeline.Event {
	e := l.by
	if len(l.Field) > 0 || e.request.Stores&access.Status != 0 || e.request.Verb != model.Patch {
		return nil
	}
	if l.Manner != timeline.Produces && query.FromOneCall(l.Event, e.request) {
		return nil // the helper that patches only hands the object around
	}
	patch, ok := e.flow.PatchOf(e.request)
	if !ok || !query.Holds(patch.Sent, l.Change) {
		return nil
	}
	l.Field = access.Field{"Status"}
	for _, save := range e.laterSaves(access.Status) {
		if l.needed = save; save.Verb == model.Patch && save.Base.Overlaps(patch.Base) && e.flow.Before(l.Event, save) && !l.isSetAgain() {
			return save
		}
	}
	return nil
}

func (e erasure) report(in *rule.Inquiry) rule.Report {
	first := e.losses[0]
	if last := e.losses[len(e.losses)-1]; !first.Manner.Visible() {
		first = last // of the calls that were given the object, the one that had the last word
	}
	what := "the pending change to " + first.Field.String()
	if !first.Manner.Visible() {
		what = "its pending status"
	}
	consequence := "before " + query.Verb(first.needed) + " can store it"
	missed := first.needed.Chain.Steps(query.Verb(first.needed) + " no longer finds the change to store")
	if first.needed.Kind == timeline.Read {
		consequence = "which is read afterwards"
		missed = first.needed.Chain.Steps("the server's value is read instead")
	}
	statement := syntax.Statement(in.Pass, e.request.Chain)
	report := rule.Report{
		Check: erased,
		At:    statement.Position,
		Message: fmt.Sprintf("%s overwrites %s with the server's reply and erases %s, %s",
			query.Verb(e.request), syntax.Object(in.Pass, statement, e.request.Chain, e.request.Subject.Object()), what, consequence),
		Trace: slices.Concat(first.Steps(), e.request.Chain.Steps(query.Verb(e.request)+" decodes the reply into the object"), missed),
	}
	for _, lost := range e.losses {
		report.Writes = append(report.Writes, lost.Change)
	}
	e.fix(in, &report)
	return report
}
