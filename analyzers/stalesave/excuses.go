package stalesave

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

var (
	attemptExcuses = rule.Excuses[attempt]{
		{Name: "read-again", Holds: func(a attempt) bool {
			return a.startsAnew() || a.isRenewed() || a.reassignsVariable() || a.setsVersionOfAlias()
		}},
		{Name: "supplied-call", Holds: attempt.callsSuppliedFunction},
		{Name: "other-errors", Holds: func(a attempt) bool { return !a.awaitsConflict && a.otherRead() == nil }},
		{Name: "no-version", Holds: attempt.lacksVersion},
	}
	pairExcuses = rule.Excuses[pair]{
		{Name: "judged-in-helper", Holds: func(p pair) bool { return query.FromOneCall(p.first, p.second) }},
		{Name: "dry-run", Holds: func(p pair) bool { return p.first.DryRun }},
		{Name: "read-again", Holds: pair.isRenewed},
		{Name: "reply-is-kept", Holds: func(p pair) bool { return p.flow.SendsResult(p.second, p.first) || p.sendsHelpersResult() }},
		{Name: "conflict-expected", Holds: pair.expectsConflict},
		{Name: "no-version", Holds: func(p pair) bool { return p.flow.LacksVersion(p.stages[0].Operand, p.second) }},
		{Name: "list-elements", Holds: pair.mayBeTwoElements},
		{Name: "other-client", Holds: pair.usesTwoClients},
	}
	excuseNames = slices.Concat(attemptExcuses.Names(), pairExcuses.Names())
)

// startsAnew reports whether the object may be one that the attempt itself has come by, or the copy of one that it leaves for the next.
func (a attempt) startsAnew() bool {
	return a.isNew(a.original().Operand) || slices.ContainsFunc(a.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Kind == timeline.Snapshot && a.loop != nil && a.repeats(e.Site) && a.stages[0].MadeAt(e.At) && e.Subject.Object() != nil &&
			e.Subject.Object().Root.Kind != heap.Copy && a.isNew(&e.Subject)
	})
}

func (a attempt) isNew(object *timeline.Operand) bool {
	isOwn := func(l *heap.Loc) bool { return a.makes(l.Root) || a.loop != nil && l.Through(access.Elem) }
	return object.Object() == nil || slices.ContainsFunc(object.Objects, isOwn) || slices.ContainsFunc(object.Content.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Reply && a.makes(term.Loc.Root)
	})
}

func (a attempt) makes(root *heap.Root) bool {
	return root.Origin != nil && (a.loop == nil || slices.ContainsFunc(a.repeated(), func(instr ssa.Instruction) bool {
		return a.in.Hop(instr).Position == root.Origin.Position
	}))
}

// isRenewed leaves out the replies to saves that check the version, since the first of those has failed.
func (a attempt) isRenewed() bool {
	return slices.ContainsFunc(a.stages, func(stage query.Stage) bool {
		return slices.ContainsFunc(a.flow.Renewals(stage.Operand), func(e *timeline.Event) bool {
			return a.repeats(e.Site) && (query.Versioned(e) == nil || e != a.save && a.flow.Before(e, a.save))
		})
	})
}

// reassignsVariable reports whether the attempt assigns the variable that the object is reached from.
func (a attempt) reassignsVariable() bool {
	fn := a.flow.SSA
	return slices.ContainsFunc(a.original().Objects, func(object *heap.Loc) bool {
		captured := object.Root.Index - len(fn.Params)
		return object.Root.Kind == heap.Param && captured >= 0 && isAssigned(fn.FreeVars[captured])
	})
}

// setsVersionOfAlias reports whether the attempt sets the version of something else that it is given, which may be the same object.
func (a attempt) setsVersionOfAlias() bool {
	return a.original().Object().Root.Kind == heap.Param && slices.ContainsFunc(a.flow.Events, func(e *timeline.Event) bool {
		return e.Kind == timeline.Write && e.At.Root.Kind == heap.Param && e.At.Step == model.Version[len(model.Version)-1] && a.repeats(e.Site)
	})
}

func isAssigned(variable *ssa.FreeVar) bool {
	return len(ssax.Stores(variable)) > 0 || slices.ContainsFunc(ssax.Users[*ssa.MakeClosure](variable), func(closure *ssa.MakeClosure) bool {
		return isAssigned(closure.Fn.(*ssa.Function).FreeVars[slices.Index(closure.Bindings, ssa.Value(variable))])
	})
}

func (a attempt) callsSuppliedFunction() bool {
	return slices.ContainsFunc(a.flow.Landmarks, func(e *timeline.Event) bool { return e.Kind == timeline.Invoke && e.Method == "" && a.repeats(e.Site) })
}

// lacksVersion reports whether the object is built without a version, here or by each caller in sight that shows its making.
func (a attempt) lacksVersion() bool {
	isBuilt, isFetched := a.flow.LacksVersion(a.stages[0].Operand, a.save), false
	for _, s := range query.SightingsByCallers(a.in.Flows, a.save) {
		if versioned := query.Versioned(s.Request); versioned != nil && s.Flow.LacksVersion(versioned, s.Request) {
			isBuilt = true
		} else if versioned != nil {
			isFetched = isFetched || versioned.Content.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Reply })
		}
	}
	return isBuilt && !isFetched || a.isAlsoCreated()
}

// isAlsoCreated reports whether a clientset is asked to create the object too, which the server refuses if it has a version.
func (a attempt) isAlsoCreated() bool {
	return slices.ContainsFunc(a.flow.Landmarks, func(e *timeline.Event) bool {
		return e.Verb == model.Create && !e.Replies() && e.Subject.Overlaps(a.save.Subject) && a.flow.Layout.Precedes(e.Site, a.save.Site)
	})
}

// isRenewed reports whether anything may give the second save another version than the first one sent.
func (p pair) isRenewed() bool {
	f, since := p.flow, p.common.At
	if last := p.stages[len(p.stages)-1].At; f.Before(last, since) {
		since = last
	}
	return slices.ContainsFunc(p.stages, func(stage query.Stage) bool {
		return slices.ContainsFunc(f.Renewals(stage.Operand), func(e *timeline.Event) bool {
			return e != p.first && e != p.second && (e.Uncertain || f.Between(since, e, p.second))
		})
	}) || slices.ContainsFunc(f.Pending(&p.first.Subject, p.first), func(change query.Change) bool {
		return p.first.Replies() && change.Via == nil && change.Field.Part()&access.Identity != 0
	})
}

// sendsHelpersResult reports whether the second save is of what the helper with the first has returned.
// A summary that holds many objects no longer says which of them is the reply.
func (p pair) sendsHelpersResult() bool {
	call, isCall := p.first.Site.(*ssa.Call)
	if !isCall || p.first.Inherited.Call == 0 || p.first.Replies() || !model.ReturnsObject(call.Call.Signature()) {
		return false
	}
	result := ssax.Result(call, 0)
	return result != nil && len(*result.Referrers()) > 0 && slices.ContainsFunc(p.stages, func(stage query.Stage) bool {
		return stage.Pointer.Meets(p.flow.Values[result]) && query.Feeds(call, stage.At.Site)
	})
}

// expectsConflict reports whether the second save is the first attempt of a retry, or its failure leads to a new read.
func (p pair) expectsConflict() bool {
	for hop := p.second.Chain; hop != nil; hop = hop.Next {
		if hop.Callback && hop.Callee != "" {
			return true
		}
	}
	return p.readsAfterConflict(query.Sighting{Flow: p.flow, Request: p.second}) ||
		slices.ContainsFunc(query.SightingsByCallees(p.flows, p.second), p.readsAfterConflict)
}

func (p pair) readsAfterConflict(save query.Sighting) bool {
	accepted, refused, ok := query.Outcomes(save.Request)
	return ok && slices.ContainsFunc(refused.Edges, func(edge ssax.Edge) bool {
		return !accepted.Enters(edge.To) && slices.ContainsFunc(edge.To.Instrs, func(instr ssa.Instruction) bool {
			return save.Flow.Fetches(instr, p.common.Object().Type)
		})
	})
}

// mayBeTwoElements holds for the elements of one list, which the engine does not tell apart, unless one value stands for both.
func (p pair) mayBeTwoElements() bool {
	object := p.common.Object()
	return object.Through(access.Elem) && !slices.ContainsFunc(p.common.At.Site.Operands(nil), func(operand *ssa.Value) bool {
		return slices.Contains(p.flow.Values[*operand].Targets(), object) &&
			slices.ContainsFunc(p.stages[len(p.stages)-1].At.Site.Operands(nil), func(other *ssa.Value) bool { return ssax.Unboxed(*other) == ssax.Unboxed(*operand) })
	})
}

// usesTwoClients reports whether the function's own two calls start from different values of one type.
func (p pair) usesTwoClients() bool {
	a, b := clientOf(p.first), clientOf(p.second)
	return a != nil && b != nil && types.Identical(a.Type(), b.Type()) && !p.flow.Values[a].Meets(p.flow.Values[b])
}

// clientOf returns the value that a chain such as c.AppsV1().Deployments(ns).Update starts from, or nil.
func clientOf(save *timeline.Event) ssa.Value {
	var client ssa.Value
	call, ok := save.Site.(*ssa.Call)
	for ; ok && save.Inherited.Call == 0 && call.Call.Signature().Recv() != nil; call, ok = client.(*ssa.Call) {
		client = ssax.Operands(call.Common())[0]
	}
	return client
}
