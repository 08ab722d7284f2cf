package writeback

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// An erasure is a request whose reply overwrites changes that are needed later.
type erasure struct {
	flow    *query.Flow
	request *timeline.Event
	losses  []loss
}

// A loss is a change, and the later save or read that misses it.
type loss struct {
	query.Change
	needed *timeline.Event
}

func erasures(f *query.Flow) []erasure {
	var found []erasure
	strays := f.StraySpecs()
	for _, request := range f.Certain(timeline.Request) {
		if !request.Replies() || request.Verb == model.Upsert || mayBeFakeCreate(request) {
			continue
		}
		e := erasure{flow: f, request: request}
		reported := e.reportedElsewhere(strays)
		for _, change := range f.Pending(&request.Subject, request) {
			if query.Holds(reported, change) {
				continue
			}
			if needed := e.neededBy(change); needed != nil {
				e.losses = append(e.losses, loss{change, needed})
			}
		}
		if len(e.losses) > 0 {
			found = append(found, e)
		}
	}
	return found
}

// repeats reports whether the erasure is one that a callee has, seen again from its caller.
func (e erasure) repeats(inner erasure) bool {
	if e.flow == inner.flow || !e.request.Chain.Next.Reaches(inner.request.Chain.Position) {
		return false
	}
	return !slices.ContainsFunc(e.losses, func(outer loss) bool {
		return !slices.ContainsFunc(inner.losses, func(l loss) bool {
			return outer.Chain.Next.Reaches(l.Chain.Position) || !outer.Manner.Visible() && !l.Manner.Visible()
		})
	})
}

// mayBeFakeCreate reports whether a request may be the Create of a fake client, which keeps the status.
func mayBeFakeCreate(request *timeline.Event) bool {
	return request.Verb == model.Create && syntax.InTest(request.Chain.Position)
}

// reportedElsewhere returns the changes that specmutation or mergefrom accounts for.
func (e erasure) reportedElsewhere(strays []query.StraySpec) []query.Change {
	var changes []query.Change
	for _, stray := range strays {
		changes = append(changes, stray.Change)
	}
	if patch, ok := e.flow.PatchOf(e.request); ok {
		changes = slices.Concat(changes, patch.Shared, patch.Missed())
	}
	return changes
}

// neededBy returns the first save, or else read, that misses the change, or nil.
func (e erasure) neededBy(change query.Change) *timeline.Event {
	f := e.flow
	if !change.Manner.Visible() {
		return e.statusPatchOnSameBase(change)
	}
	if !change.IsCause() || f.Sends(e.request, change) || f.SentElsewhere(change, e.request) || e.fillsTemplate() || e.editsNothingYet(change) {
		return nil
	}
	for _, save := range e.laterSaves(change.Field.Part()) {
		if e.wouldSend(save, change) && e.misses(save, change) && e.isMeantFor(save, change) {
			return e.unlessJudged(change, save)
		}
	}
	if e.readsCount(change) {
		for _, read := range f.Touching(e.afterwards(), timeline.Read) {
			if reliesOn(read, change) && f.Directly(e.request, read.Event, &e.request.Subject) && e.misses(read.Event, change) {
				return e.unlessJudged(change, read.Event)
			}
		}
	}
	return nil
}

// reliesOn reports whether a read expects the change. All later code expects the
// defaults; other changes are known only to the code around them.
func reliesOn(read, change query.Change) bool {
	return change.Field.Contains(read.Field) && !slices.Contains(read.Field, access.Elem) && (change.Defaults || read.Chain.Calls() <= 1)
}

func (e erasure) unlessJudged(change query.Change, needed *timeline.Event) *timeline.Event {
	if query.JudgedInCallee(change.Event, e.request, needed) {
		return nil
	}
	return needed
}

// afterwards is the object once the reply is in it.
func (e erasure) afterwards() *timeline.Operand {
	after := timeline.NewOperand(e.request.Subject.Pointer, e.request.At.Initial())
	return &after
}

// laterSaves returns the requests that store a part of the object, or of a copy
// of it, after the reply.
func (e erasure) laterSaves(part access.Part) []*timeline.Event {
	return slices.DeleteFunc(e.flow.Certain(timeline.Request), func(save *timeline.Event) bool {
		if save.Stores&part == 0 || save.Verb == model.Create || !e.flow.Before(e.request, save) {
			return true
		}
		return !save.Subject.Overlaps(e.request.Subject) && !slices.ContainsFunc(e.flow.Snapshots(&save.Subject, save), func(snapshot *timeline.Event) bool {
			return snapshot.Subject.Overlaps(e.request.Subject) && e.flow.Before(e.request, snapshot)
		})
	})
}

// wouldSend reports whether a save would have stored the change but for the reply.
// A helper that reads, changes and saves is not there for that, nor is a patch
// that takes its base afterwards for changes of its own. A patch against its own
// target sends nothing.
func (e erasure) wouldSend(save *timeline.Event, change query.Change) bool {
	isOwnCycle := e.request.Verb == model.Get && query.JudgedInCallee(e.request, save) && len(e.flow.Pending(&save.Subject, save)) > 0
	if save.Is(model.Raw) || isOwnCycle || save.Subject.Is(save.Base) {
		return false
	}
	patch, ok := e.flow.PatchOf(save)
	if !ok {
		return true
	}
	fork := patch.Fork()
	return fork == nil || !e.flow.Before(e.request, fork) || !patch.HasPurpose() ||
		slices.ContainsFunc(patch.Reversed, func(reset query.Change) bool { return reset.Field.Overlaps(change.Field) })
}

// misses reports whether the change is neither restored nor made again on the way to needed.
func (e erasure) misses(needed *timeline.Event, change query.Change) bool {
	f := e.flow
	if !f.Before(change.Event, needed) {
		return false
	}
	var restores []*timeline.Event
	for _, again := range slices.Concat(f.Touching(e.afterwards(), timeline.Write), f.Touching(&needed.Subject, timeline.Write)) {
		if !f.Before(e.request, again.Event) || !again.Supersedes(change) {
			continue
		}
		if !f.Before(again.Event, needed) && (needed.Kind != timeline.Read || f.Before(needed, again.Event)) {
			continue
		}
		// Only of the function's own restores is it known which paths miss them.
		if again.Manner != timeline.Restores || again.Inherited.Call != 0 {
			return false
		}
		restores = append(restores, again.Event)
	}
	return len(restores) == 0 || f.Avoiding(e.request, needed, restores)
}

// fillsTemplate reports whether a Get fills an object that was built to be created
// if it is missing. What it held is then meant for that case alone.
func (e erasure) fillsTemplate() bool {
	return e.request.Verb == model.Get && e.flow.IsBuilt(&e.request.Subject, e.request)
}

// editsNothingYet reports whether the change only edits entries of the status, and the
// request saves a finalizer. An object that lacks its finalizer has no entries.
func (e erasure) editsNothingYet(change query.Change) bool {
	return change.Manner == timeline.Assigns && change.Field.Part() == access.Status && change.Key == "" &&
		slices.Contains(change.Field[:len(change.Field)-1], access.Elem) &&
		slices.ContainsFunc(e.flow.Pending(&e.request.Subject, e.request), func(other query.Change) bool { return other.Field.IsFinalizers() })
}

// isMeantFor leaves out a spec change that a save for metadata would only have stored by accident.
func (e erasure) isMeantFor(save *timeline.Event, change query.Change) bool {
	if change.Field.Part() != access.Spec {
		return true
	}
	// A helper that changes metadata and saves has a purpose of its own, wherever it is called.
	isPurpose := func(other query.Change) bool {
		return other.Field.Part() == access.Metadata && other.Manner.Visible() && (!change.Deliberate || query.JudgedInCallee(save, other.Event))
	}
	return (change.Deliberate || !change.Defaults && !change.Converts) && !slices.ContainsFunc(e.flow.Pending(&save.Subject, save), isPurpose)
}

// readsCount reports whether reading the server's value shows a bug. A test reads
// it on purpose, and so does code that has just asked for it with a Get. A plain
// write stores the status of a type that has no status subresource.
func (e erasure) readsCount(change query.Change) bool {
	if syntax.InTest(e.request.Chain.Position) || change.Via != nil {
		return false
	}
	if !change.Defaults && query.JudgedInCallee(change.Event, e.request) {
		return false // the change was for the helper's own use
	}
	return change.Field.Part() != access.Status || e.request.Verb == model.Get ||
		slices.ContainsFunc(e.flow.Landmarks, func(other *timeline.Event) bool { return other.Stores == access.Status })
}

// statusPatchOnSameBase handles a change that the engine cannot see: an object
// from an opaque call, patched and then status-patched against one base.
func (e erasure) statusPatchOnSameBase(change query.Change) *timeline.Event {
	patch, ok := e.flow.PatchOf(e.request)
	if !ok || e.request.Stores&access.Status != 0 || !query.Holds(patch.Sent, change) || len(change.Field) > 0 {
		return nil
	}
	if change.Manner != timeline.Produces && query.JudgedInCallee(change.Event, e.request) {
		return nil // the helper that patches only hands the object around
	}
	change.Field = access.Field{"Status"}
	for _, save := range e.laterSaves(access.Status) {
		if save.Verb == model.Patch && save.Base.Overlaps(patch.Base) && e.misses(save, change) {
			return e.unlessJudged(change, save)
		}
	}
	return nil
}

func (e erasure) report(pass *analysis.Pass) rule.Report {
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
	remedy, edits := e.fix(pass)
	statement := syntax.Statement(pass, e.request.Chain)
	return rule.Report{
		Check: erased,
		At:    statement.Position,
		Message: fmt.Sprintf("%s overwrites %s with the server's reply and erases %s, %s",
			query.Verb(e.request), syntax.NameAt(pass, statement, e.request.Subject.Object()), what, consequence),
		Trace:  slices.Concat(first.Steps(), e.request.Chain.Steps(query.Verb(e.request)+" decodes the reply into the object"), missed),
		Remedy: remedy,
		Edits:  edits,
	}
}
