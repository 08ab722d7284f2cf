package writeback

import (
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
)

// weighRestore records what putting the parts back over the reply assumes.
func (r *repair) weighRestore(parts []part) {
	name, subject := r.Text(r.object), &r.request.Subject
	own := query.Sighting{Flow: r.flow, Request: r.request}
	callers := query.SightingsByCallers(r.in.Flows, r.request)
	for _, p := range parts {
		restored := p.read(name)
		r.doubts.If(!r.hidesNothing(append(callers, own)), "that the reply on line %d has nothing newer in %s", r.Line(r.call), restored)
		r.doubts.If(r.mayHoldServersWork(p), "that the request on line %d does not make the server change %s", r.Line(r.call), restored)
		r.doubts.If(r.isChangedThroughAlias(p), "that what is written to the old %s after line %d is meant to be kept too", restored, r.Line(r.call))
		r.doubts.If(!r.isAllForSaving(p, callers), "that all that is pending in %s is meant to be kept", restored)
		r.doubts.If(r.isReadBeforeSave(p, own), "that the code after line %d wants the pending value of %s, and not the server's", r.Line(r.call), restored)
		r.doubts.If(r.isPatchedAsList(p), "that no other writer changes %s before it is saved, as a merge patch replaces a whole list", restored)
		r.doubts.If(r.isRestoredAlready(p), "that %s is meant to be restored on every path, and in full", restored)
	}
	r.doubts.If(slices.ContainsFunc(append(callers, own), func(seen query.Sighting) bool {
		return slices.ContainsFunc(seen.LaterOnTwins(), (*timeline.Event).Saves)
	}),
		"that no older copy of %s is saved afterwards", name)
	r.doubts.If(slices.ContainsFunc(r.losses, r.isSentAgain), "that a later patch of %s may send the change again, and the resourceVersion with it", name)
	during, isOwn := r.flow.Stretch(r.call.Pos(), r.call.End())
	isPlain := isOwn && len(subject.Objects) == 1 && len(r.repliesInCall()) == 1 && r.IsOnlyCall(r.call) && !during.LosesSight(subject) &&
		!during.MayYield() && (fix.Is[*ast.Ident](r.object) || !during.WritesBeside(subject)) && !during.ToleratesNil(subject.Object())
	r.doubts.If(!isPlain, "that nothing else changes or replaces %s during the statement on line %d", name, r.Line(r.call))
	r.doubts.If(slices.ContainsFunc(own.LaterReplies(), func(e *timeline.Event) bool {
		return slices.ContainsFunc(r.losses, func(lost loss) bool { return e != lost.needed && r.flow.Between(r.request, e, lost.needed) })
	}), "that no other reply erases the change again")
}

// hidesNothing reports whether the reply cannot hold another writer's work in the part. After
// a patch without a lock it can, and the object would have old values under a new resourceVersion.
func (r *repair) hidesNothing(sightings []query.Sighting) bool {
	// Without the version that it was read at, the server has nothing to check.
	if r.request.Verb == model.Create || r.request.Verb == model.Get || slices.ContainsFunc(sightings, func(seen query.Sighting) bool {
		request := seen.Request
		return seen.Flow.IsBuilt(&request.Subject, request) || slices.ContainsFunc(seen.Flow.Pending(&request.Subject, request), func(change query.Change) bool {
			return change.Field.Part()&access.Identity != 0
		})
	}) {
		return false
	}
	return !slices.ContainsFunc(r.repliesInCall(), func(e *timeline.Event) bool { return e.Verb != model.Update && !r.flow.IsSurelyLocked(e) })
}

// mayHoldServersWork reports whether the part is the status of a built-in kind. The server
// edits some of those by itself, as it clears the load balancer of a Service that changes its type.
func (r *repair) mayHoldServersWork(p part) bool {
	object := r.request.Subject.Object()
	return p.field.Part() == access.Status && object != nil && object.Shape == heap.BuiltIn
}

// isChangedThroughAlias reports whether a map or a list that the reply has taken out of the
// part is written afterwards. The restore would bring that write into the object.
func (r *repair) isChangedThroughAlias(p part) bool {
	return slices.ContainsFunc(r.flow.Events, func(e *timeline.Event) bool {
		if e.Kind != timeline.Write || !e.Manner.Visible() || !r.flow.Layout.Leads(r.request.Site, e.Site) {
			return false
		}
		path, isShared := r.request.Subject.Content.Shares(e.At)
		return isShared && access.FieldOf(path).Overlaps(p.field)
	})
}

// isAllForSaving reports whether each change that the part holds is one that a later save misses.
func (r *repair) isAllForSaving(p part, callers []query.Sighting) bool {
	inPart := func(change query.Change) bool {
		return change.Field.Overlaps(p.field) && change.Manner != timeline.Prepares
	}
	return p.typ != nil && !slices.ContainsFunc(r.flow.Pending(&r.request.Subject, r.request), func(change query.Change) bool {
		return inPart(change) && !slices.ContainsFunc(r.losses, func(lost loss) bool {
			return lost.Event == change.Event && lost.IsSure() && lost.needed.Kind == timeline.Request && !lost.isSpecDefault()
		})
	}) && !slices.ContainsFunc(callers, func(seen query.Sighting) bool { return slices.ContainsFunc(seen.EarlierChanges(), inPart) })
}

// isPatchedAsList reports whether a lost change would have a patch without a lock send a whole list.
func (r *repair) isPatchedAsList(p part) bool {
	return slices.ContainsFunc(r.losses, func(lost loss) bool {
		return lost.Field.Overlaps(p.field) && lost.needed.Verb == model.Patch && !r.flow.IsSurelyLocked(lost.needed) &&
			model.IsInList(r.request.Subject.Object().Type, lost.Field)
	})
}

// isSentAgain reports whether, once the change is stored, a patch may follow whose base is older. Its diff
// would hold the new resourceVersion, which makes it fail if there is another writer.
func (r *repair) isSentAgain(lost loss) bool {
	if lost.needed.Kind != timeline.Request {
		return false
	}
	saves := append(query.SightingsByCallers(r.in.Flows, lost.needed), query.Sighting{Flow: r.flow, Request: lost.needed})
	return slices.ContainsFunc(saves, func(save query.Sighting) bool {
		return len(save.LaterOnOlderBase()) > 0 || save.Request.Verb == model.Patch && save.MayRecur()
	})
}

// isRestoredAlready reports whether the code puts back some of the part, and so may mean to drop the rest.
func (r *repair) isRestoredAlready(p part) bool {
	writes := slices.Concat(r.flow.Touching(&r.request.Subject, timeline.Write), r.flow.Touching(r.afterwards(), timeline.Write))
	return slices.ContainsFunc(writes, func(write query.Change) bool {
		return write.Manner == timeline.Restores && write.Field.Overlaps(p.field) && r.flow.Before(r.request, write.Event)
	})
}

// isReadBeforeSave reports whether the function looks at a lost field between the reply and the save. A
// test of what the server has, or a second increment, would then see the restored value.
func (r *repair) isReadBeforeSave(p part, own query.Sighting) bool {
	return slices.ContainsFunc(r.losses, func(lost loss) bool {
		if !lost.Field.Overlaps(p.field) {
			return false
		}
		if save := r.Call(lost.needed.Chain); save != nil && save.Pos() > r.call.End() {
			// Reads of metadata, and those by code out of sight, leave no event.
			between, _ := r.flow.Stretch(r.call.End(), save.Pos())
			place, _ := r.PlaceOf(r.object)
			if between.LosesSight(r.afterwards()) || !r.flow.IsPrivate(&r.request.Subject) && between.MayYield() ||
				lost.Field.Part() == access.Metadata && slices.ContainsFunc(r.Uses(place), func(use ast.Expr) bool { return r.call.End() < use.Pos() && use.Pos() < save.Pos() }) {
				return true
			}
		}
		return slices.ContainsFunc(own.ReadsAfter(), func(read query.Change) bool {
			return read.Field.Overlaps(lost.Field) && r.flow.Directly(r.request, read.Event, &r.request.Subject)
		})
	})
}
