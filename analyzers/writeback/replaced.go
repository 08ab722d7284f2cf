package writeback

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A leftBehind is a change that a clientset's save does not store, in an object that the code then exchanges for the reply.
type leftBehind struct {
	query.Change
	flow            *query.Flow
	request, needed *timeline.Event
}

func (l leftBehind) Events() []*timeline.Event {
	return []*timeline.Event{l.request, l.Event, l.needed}
}

var leftBehindExcuses = rule.Excuses[leftBehind]{
	{Name: "judged-in-helper", Holds: func(l leftBehind) bool { return query.FromOneCall(l.Event, l.request, l.needed) }},
	{Name: "stored-elsewhere", Holds: leftBehind.isStoredElsewhere},
	{Name: "set-again", Holds: leftBehind.isSetAgain},
	{Name: "spec-not-for-saving", Holds: func(l leftBehind) bool {
		return l.Field.IsSpec() && (l.IsDefault() || l.Inherited.Call != 0) && !l.LeadsToSave()
	}},
}

// isStoredElsewhere leaves out the later save itself, if every way to it exchanges the changed object.
func (l leftBehind) isStoredElsewhere() bool {
	return slices.ContainsFunc(l.flow.OtherSenders(l.Change, l.request), func(sender *timeline.Event) bool {
		return !l.flow.SendsResult(sender, l.request) || l.flow.Bypassing(l.Event, sender, []*timeline.Event{l.request})
	})
}

func (l leftBehind) isSetAgain() bool {
	return slices.ContainsFunc(l.flow.Pending(&l.needed.Subject, l.needed), func(again query.Change) bool {
		return (again.Supersedes(l.Change) || !again.Manner.Visible()) && l.flow.Before(l.request, again.Event)
	})
}

// firstLeftBehind returns the first change without an excuse that a later save of the request's result misses.
func firstLeftBehind(in *rule.Inquiry, f *query.Flow, request *timeline.Event) (leftBehind, bool) {
	if request.Result() == nil || request.DryRun || request.Chain.InTest() {
		return leftBehind{}, false
	}
	for _, save := range f.Certain(timeline.Request) {
		if !save.Saves() || save.Stores&^request.Stores == 0 || !f.Before(request, save) || !f.SendsResult(save, request) {
			continue
		}
		for _, change := range f.Pending(&request.Subject, request) {
			l := leftBehind{change, f, request, save}
			if change.SetsValue() && !request.Covers(change.Field) && save.Covers(change.Field) && !leftBehindExcuses.Cover(in, l) {
				return l, true
			}
		}
	}
	return leftBehind{}, false
}

func (l leftBehind) report(pass *analysis.Pass) rule.Report {
	statement := syntax.Statement(pass, l.request.Chain)
	object := l.request.Subject.Object()
	return rule.Report{
		Check: erased,
		At:    statement.Position,
		Message: fmt.Sprintf("the code goes on with the reply to %s, which lacks the pending change to %s of %s, so %s cannot store it",
			query.Verb(l.request), l.Field, syntax.Object(pass, statement, l.request.Chain, object), query.Verb(l.needed)),
		Trace: slices.Concat(l.Steps(), l.request.Chain.Steps(query.Verb(l.request)+" ignores that part, and returns the stored one"),
			l.needed.Chain.Steps(query.Verb(l.needed)+" sends the reply")),
		Writes: []query.Change{l.Change},
		Remedy: fmt.Sprintf("give the reply the pending %s, or make the change after the call", l.Field.Section()),
	}
}
