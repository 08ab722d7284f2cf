package writeback

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// The excuses of the check erased, in the order of the questions: may the change
// go, does a save miss it, does a read, and is that news.
var (
	requestExcuses = rule.Excuses[loss]{
		{Name: "fake-create", Holds: func(l loss) bool { return l.by.request.Verb == model.Create && l.by.request.Chain.InTest() }},
		{Name: "other-rule", Holds: func(l loss) bool { return query.Holds(l.by.claimed(), l.Change) }},
	}
	changeExcuses = slices.Concat(requestExcuses, rule.Excuses[loss]{
		{Name: "conversion", Holds: func(l loss) bool { return l.InConversion }},
		{Name: "borrowed-map", Holds: func(l loss) bool { return l.HandedOn }},
		{Name: "stored-elsewhere", Holds: loss.isStoredElsewhere},
		{Name: "template", Holds: loss.fillsTemplate},
		{Name: "cleared-for-get", Holds: loss.isClearedForGet},
		{Name: "no-entries-yet", Holds: loss.editsNothingYet},
		{Name: "finalizer-round", Holds: loss.endsWithFinalizer},
	})
	saveExcuses = rule.Excuses[loss]{
		{Name: "raw-patch", Holds: func(l loss) bool { return l.needed.Is(model.Raw) }},
		{Name: "unsent-diff", Holds: loss.isMissedByUnsentDiff},
		{Name: "helper-cycle", Holds: loss.isInHelperCycle},
		{Name: "later-base", Holds: loss.hasLaterBase},
		{Name: "set-again", Holds: loss.isSetAgain},
		{Name: "spec-not-for-saving", Holds: loss.isSpecNotForSaving},
		{Name: "note-not-for-saving", Holds: loss.isNoteNotForSaving},
	}
	readExcuses = rule.Excuses[loss]{
		{Name: "test-read", Holds: func(l loss) bool { return l.by.request.Chain.InTest() || l.by.isInTestSuite }},
		{Name: "original-keeps-it", Holds: func(l loss) bool { return l.Via != nil }},
		{Name: "only-restores", Holds: loss.onlyRestores},
		{Name: "helper-use", Holds: func(l loss) bool {
			return !l.isSpecDefault() && !l.isTransient() && query.FromOneCall(l.Event, l.by.request)
		}},
		{Name: "no-subresource", Holds: loss.mayLackSubresource},
		{Name: "new-status", Holds: func(l loss) bool {
			return l.by.request.Verb == model.Create && l.Field.Part() == access.Status && !l.isTransient()
		}},
		{Name: "mirror", Holds: loss.isMirror},
		{Name: "far-read", Holds: func(l loss) bool { return !l.isWorkingValue() && l.needed.Chain.Calls() > 1 }},
		{Name: "set-again", Holds: loss.isSetAgain},
	}
	needExcuses = rule.Excuses[loss]{
		{Name: "not-needed", Holds: func(l loss) bool { return l.needed == nil }},
		{Name: "judged-in-helper", Holds: func(l loss) bool { return query.FromOneCall(l.Event, l.by.request, l.needed) }},
	}
	erasureExcuses = rule.Excuses[erasure]{
		{Name: "judged-in-helper", Holds: func(e erasure) bool { return slices.ContainsFunc(e.others, e.repeats) }},
	}
)

func (l loss) isSpecDefault() bool { return l.IsDefault() && l.Field.Part() == access.Spec }

func (l loss) isTransient() bool { return l.IsTransientIn(&l.by.request.Subject) }

// isWorkingValue reports whether the change is for the reconcile's own use: a default, a field that is
// never encoded, or a field of the spec that is assigned before a save of the status.
func (l loss) isWorkingValue() bool {
	isFilledIn := l.Field.IsSpec() && l.Manner == timeline.Assigns && !l.Clears && !l.LeadsToSave() && l.by.request.Stores == access.Status
	return l.isSpecDefault() || l.isTransient() || isFilledIn
}

// isMirror reports whether a whole status stands in for the stored one until a Get brings that.
func (l loss) isMirror() bool {
	return l.by.request.Verb == model.Get && l.Field.Part() == access.Status && len(l.Field) == 1 && l.Manner == timeline.Assigns
}

// onlyRestores reports whether the write takes back an earlier reply. The changes that it brings back are judged by themselves.
func (l loss) onlyRestores() bool {
	return l.Stored != nil && slices.ContainsFunc(l.by.flow.Landmarks, func(earlier *timeline.Event) bool { return l.by.flow.Undoes(l.Change, earlier) })
}

// fillsTemplate reports whether a Get fills an object that was built to be created
// if it is missing. What it held is then meant for that case alone.
func (l loss) fillsTemplate() bool {
	get := l.by.request
	return get.Verb == model.Get && l.by.flow.IsBuilt(&get.Subject, get)
}

// isClearedForGet reports whether a whole part is emptied before a Get, which is how an object is made ready to be filled.
func (l loss) isClearedForGet() bool {
	return l.by.request.Verb == model.Get && l.Clears && len(l.Field) == 1
}

// editsNothingYet reports whether the change only edits entries of the status, and the
// request saves a finalizer. An object that lacks its finalizer has no entries.
func (l loss) editsNothingYet() bool {
	request := l.by.request
	return l.Manner == timeline.Assigns && l.Field.Part() == access.Status && l.Key.Text == "" &&
		slices.Contains(l.Field[:len(l.Field)-1], access.Elem) &&
		slices.ContainsFunc(l.by.flow.Pending(&request.Subject, request), func(other query.Change) bool { return other.Field.IsFinalizers() })
}

// endsWithFinalizer reports whether only a deferred save would have stored the status, after a request that lets
// the object go, or that adds a finalizer and ends the round. That brings another.
func (l loss) endsWithFinalizer() bool {
	if l.Field.Part() != access.Status {
		return false
	}
	e := l.by
	saves := e.laterSaves(access.Status)
	if len(saves) == 0 || slices.ContainsFunc(saves, func(save *timeline.Event) bool { return !save.IsDeferred() }) {
		return false
	}
	isLast := !slices.ContainsFunc(e.flow.Events, func(later *timeline.Event) bool {
		return later.Site != e.request.Site && !later.IsDeferred() && later.Node().Rank() > e.request.Node().Rank() && e.flow.Before(e.request, later)
	})
	return slices.ContainsFunc(e.flow.Pending(&e.request.Subject, e.request), func(other query.Change) bool {
		return other.Field.IsFinalizers() && (other.Removes || isLast && e.request.Inherited.Call == 0)
	})
}

// isNoteNotForSaving holds for a label or an annotation that would only have ridden along with a helper's own change to the metadata.
func (l loss) isNoteNotForSaving() bool {
	return l.Field.Part() == access.Metadata && l.Field.IsInMap() && !l.LeadsToSave() && !query.FromOneCall(l.needed, l.Event) &&
		slices.ContainsFunc(l.by.flow.Pending(&l.needed.Subject, l.needed), func(other query.Change) bool {
			return other.Field.Part() == access.Metadata && other.SetsValue() && query.FromOneCall(l.needed, other.Event)
		}) && query.FromOneCall(l.by.request, l.needed)
}

// isMissedByUnsentDiff reports whether the helper with the request goes on to compute a diff, as for a log, and no patch sends that.
func (l loss) isMissedByUnsentDiff() bool {
	f := l.by.flow
	return l.needed.Verb == model.Diff && query.FromOneCall(l.by.request, l.needed) &&
		!slices.ContainsFunc(f.Landmarks, func(later *timeline.Event) bool { return later.Saves() && f.Before(l.needed, later) })
}

// isInHelperCycle reports whether a helper reads, changes and saves the object for a purpose of its own.
func (l loss) isInHelperCycle() bool {
	f, save := l.by.flow, l.needed
	pending := f.Pending(&save.Subject, save)
	isOwnRead := func(get *timeline.Event) bool {
		return get.Verb == model.Get && query.FromOneCall(get, save) && get.Subject.Overlaps(l.by.request.Subject) && f.Before(get, save)
	}
	putsBack := func(change query.Change) bool {
		return change.Manner == timeline.Restores && change.Field.Contains(l.Field)
	}
	return len(pending) > 0 && (isOwnRead(l.by.request) || slices.ContainsFunc(f.Landmarks, isOwnRead) && !slices.ContainsFunc(pending, putsBack))
}

// hasLaterBase reports whether the save is a patch that would not have sent the
// change anyway: its base is its target, or is taken after the reply for changes of its own.
func (l loss) hasLaterBase() bool {
	if l.needed.Subject.Is(l.needed.Base) {
		return true
	}
	patch, ok := l.by.flow.PatchOf(l.needed)
	isOfErased := func(base *timeline.Operand) bool { return base.Overlaps(l.by.request.Subject) }
	return ok && slices.ContainsFunc(l.by.flow.Lineage(&patch.Base, l.needed), isOfErased) && patch.Fork() != nil && l.by.flow.Before(l.by.request, patch.Fork()) && patch.HasEffect() &&
		!slices.ContainsFunc(patch.Reversed, func(reset query.Change) bool { return reset.Field.Overlaps(l.Field) })
}

// isSetAgain reports whether the change is restored, or made again, on the way to where it is needed.
func (l loss) isSetAgain() bool {
	f, request := l.by.flow, l.by.request
	var restores []*timeline.Event
	var writes []query.Change
	for _, reply := range l.replies() {
		writes = l.addSuperseding(writes, afterReply(reply))
	}
	for _, again := range l.addSuperseding(writes, &l.needed.Subject) {
		if !f.Before(request, again.Event) || l.isRestoredTooLate(again) {
			continue
		}
		if !f.Before(again.Event, l.needed) && (l.needed.Kind != timeline.Read || f.Before(l.needed, again.Event)) {
			continue
		}
		// Only of the function's own restores is it known which paths miss them.
		if again.Manner != timeline.Restores || again.Inherited.Call != 0 {
			return true
		}
		restores = append(restores, again.Event)
	}
	return len(restores) > 0 && !f.Avoiding(request, l.needed, restores)
}

func (l loss) addSuperseding(writes []query.Change, object *timeline.Operand) []query.Change {
	for _, write := range l.by.flow.Touching(object, timeline.Write) {
		// An object is built with a whole status, and given its fields again once it is created.
		isRefilled := l.by.request.Verb == model.Create && write.SetsValue() && l.Field.Contains(write.Field) && len(l.Field) == 1
		if (write.Supersedes(l.Change) || isRefilled) && !query.Holds(writes, write) {
			writes = append(writes, write)
		}
	}
	return writes
}

// isRestoredTooLate reports whether a write only puts back what the reply has brought.
func (l loss) isRestoredTooLate(restore query.Change) bool {
	request := l.by.request
	if _, isOwn := afterReply(request).FieldOf(restore.At); !isOwn && len(restore.Field) == 1 {
		return slices.Contains(l.by.flow.LaterTransfers(request, l.Field.Part()), l.needed)
	}
	isReplied := func(term heap.Term) bool { return term.Loc.Root == request.At.Root && !term.If.Has(cond.Earlier) }
	return slices.ContainsFunc(restore.Stored.Alternatives(), isReplied) && len(restore.Stored.Fields) == 0
}

// isSpecNotForSaving holds for a spec change that the later save would only have stored by accident.
func (l loss) isSpecNotForSaving() bool {
	if l.Field.Part() != access.Spec {
		return false
	}
	// A helper that changes metadata and saves has a purpose of its own, wherever it is called.
	isPurpose := func(other query.Change) bool {
		return other.Field.Part() == access.Metadata && other.Manner.Visible() && (!l.LeadsToSave() || query.FromOneCall(l.needed, other.Event))
	}
	return l.IsDefault() && !l.LeadsToSave() || slices.ContainsFunc(l.by.flow.Pending(&l.needed.Subject, l.needed), isPurpose)
}

// mayLackSubresource reports whether a plain save may have stored the status, as it does
// for a type without a status subresource.
func (l loss) mayLackSubresource() bool {
	f, request := l.by.flow, l.by.request
	if l.Field.Part() != access.Status || request.Verb == model.Get || l.isTransient() {
		return false
	}
	object := request.Subject.Object()
	return !slices.ContainsFunc(f.Landmarks, func(other *timeline.Event) bool { return other.Stores == access.Status }) &&
		object.Shape != heap.BuiltIn && (object.Type == nil || !l.by.savesStatusOf(object.Type)) && !l.by.leavesStatusToCaller()
}

// leavesStatusToCaller reports whether the function saves the spec of an object that it is
// given, and then changes its status without a save: the two are stored apart.
func (e erasure) leavesStatusToCaller() bool {
	return e.request.Subject.Object().Root.Kind == heap.Param && len(e.laterSaves(access.Whole)) == 0 &&
		slices.ContainsFunc(e.flow.Touching(e.afterwards(), timeline.Write), func(later query.Change) bool {
			return later.SetsValue() && later.Field.Part() == access.Status && e.flow.Before(e.request, later.Event)
		})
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

// The excuses of the check create-or-update.
var prefillExcuses = rule.Excuses[prefill]{
	{Name: "mutate-out-of-sight", Holds: func(p prefill) bool { return !p.by.isInSight }},
	{Name: "conversion", Holds: func(p prefill) bool { return p.InConversion }},
	{Name: "borrowed-map", Holds: func(p prefill) bool { return p.HandedOn }},
	{Name: "judged-in-helper", Holds: func(p prefill) bool { return query.FromOneCall(p.by.get, p.Event) }},
	{Name: "seed", Holds: func(p prefill) bool { return p.by.isSeed() }},
	{Name: "runs-once", Holds: prefill.isForOneRun},
	{Name: "reconciled", Holds: prefill.isReconciled},
	{Name: "stored-elsewhere", Holds: func(p prefill) bool { return p.by.flow.SentElsewhere(p.Change, p.by.get) }},
}

// isReconciled takes what the mutate function leaves out of a section that it
// writes to be immutable or a mere default. Labels and owners on an object whose
// body it reconciles are taken the same way.
func (p prefill) isReconciled() bool {
	return slices.ContainsFunc(p.by.mutations, func(mutation query.Change) bool {
		return mutation.Field.Section().Overlaps(p.Field.Section()) || mutation.Field.Part() == access.Spec
	})
}

var excuseNames = slices.Concat(changeExcuses.Names(), saveExcuses.Names(), readExcuses.Names(), needExcuses.Names(),
	erasureExcuses.Names(), prefillExcuses.Names(), leftBehindExcuses.Names())

func (p prefill) isForOneRun() bool {
	object := p.by.get.Subject.Object()
	return p.Field.IsSpec() && object != nil && model.RunsOnce(object.Type)
}
