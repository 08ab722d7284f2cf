package writeback

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A prefilledUpsert is a CreateOrUpdate or CreateOrPatch whose object holds
// desired state that its mutate function does not set again.
type prefilledUpsert struct {
	flow  *query.Flow
	calls func() *query.CallGraph
	get   *timeline.Event
	lost  []query.Change // empty if the whole object is a manifest from elsewhere

	mutations []query.Change // what the mutate function writes
	isInSight bool           // that is all that it writes
}

// A prefill is one change that is made before the call.
type prefill struct {
	query.Change
	by prefilledUpsert
}

func (p prefill) Events() []*timeline.Event { return []*timeline.Event{p.by.get, p.Event} }

func prefilledUpserts(in *rule.Inquiry, f *query.Flow, calls func() *query.CallGraph) []prefilledUpsert {
	var found []prefilledUpsert
	for _, get := range f.Certain(timeline.Request) {
		if get.Verb != model.Upsert {
			continue
		}
		u := prefilledUpsert{flow: f, calls: calls, get: get}
		u.mutations, u.isInSight = mutationsAfter(f, get)
		pending := f.Pending(&get.Subject, get)
		for _, change := range pending {
			if isDesired(change) && !prefillExcuses.Cover(in, prefill{change, u}) {
				u.lost = append(u.lost, change)
			}
		}
		if len(u.lost) > 0 || u.isInSight && len(u.mutations) == 0 && len(pending) == 0 && get.Inherited.Call == 0 && isManifest(get.Subject) && !u.isSeed() {
			found = append(found, u)
		}
	}
	return found
}

// mutationsAfter returns what the mutate function writes, and whether that is all in sight.
func mutationsAfter(f *query.Flow, get *timeline.Event) ([]query.Change, bool) {
	for _, e := range f.Landmarks {
		if e.Site != get.Site || !f.Before(get, e) {
			continue
		}
		if e.Kind == timeline.Invoke {
			break
		}
		if e.Verb == model.Update && e.Chain.Last().Position == get.Chain.Last().Position {
			mutations := slices.DeleteFunc(slices.Clone(f.Touching(&e.Subject, timeline.Write)), func(change query.Change) bool {
				return !f.Between(get, change.Event, e) || repeatsReply(f, change, get)
			})
			return mutations, !slices.ContainsFunc(mutations, func(change query.Change) bool { return !change.Manner.Visible() })
		}
	}
	return nil, false
}

// repeatsReply reports whether a write only gives a field what the Get has put there, as when the desired object is the same one.
func repeatsReply(f *query.Flow, write query.Change, get *timeline.Event) bool {
	isReplied := func(v *heap.Value) bool {
		return len(write.Field) > 0 && heap.Equal(v, get.At.Initial().Field(write.Field...))
	}
	return write.Stored != nil && (isReplied(write.Stored) || slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && heap.Equal(write.Stored, e.At.Initial()) && isReplied(e.Subject.Content)
	}))
}

func isDesired(change query.Change) bool {
	return change.SetsValue() && change.Field.Part() != access.Status || change.Manner == timeline.Decodes && !change.Uncertain
}

// isManifest reports whether the object comes complete from a package-level
// variable or a decoder.
func isManifest(object timeline.Operand) bool {
	return len(object.Objects) > 0 && !slices.ContainsFunc(object.Objects, func(l *heap.Loc) bool {
		return l.Root.Kind != heap.Global && (l.Root.Kind != heap.Unknown || l.Root.Origin == nil || l.Root.Origin.Callee != "Decoder.Decode")
	})
}

func (u prefilledUpsert) report(pass *analysis.Pass) rule.Report {
	what, steps := "the desired state", []trace.Step(nil)
	if len(u.lost) > 0 {
		steps = u.lost[0].Steps()
		if len(u.lost[0].Field) > 0 {
			what = u.lost[0].Field.Section().String()
		}
	}
	report := rule.Report{
		Check: createOrUpdate,
		At:    syntax.Statement(pass, u.get.Chain).Position,
		Message: fmt.Sprintf("%s of %s is set outside the mutate function, so an object that already exists is never updated",
			what, syntax.Object(pass, syntax.Statement(pass, u.get.Chain), u.get.Chain, u.get.Subject.Object())),
		Writes: u.lost,
		Trace:  append(steps, u.get.Chain.Steps("the call first reads the stored object over it")...),
	}
	u.fix(pass, &report)
	return report
}
