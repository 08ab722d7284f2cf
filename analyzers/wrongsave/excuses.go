package wrongsave

import (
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

// maxCalls is how far below their common function a change and a save that has another purpose still belong together.
const maxCalls = 2

var (
	commonExcuses = rule.Excuses[omission]{
		{Name: "judged-in-helper", Holds: func(o omission) bool { return query.FromOneCall(o.Event, o.save.Event) }},
		{Name: "built-object", Holds: func(o omission) bool { return o.save.flow.IsBuilt(&o.save.Subject, o.save.Event) }},
		{Name: "no-own-value", Holds: omission.hasNoOwnValue},
		{Name: "far-apart", Holds: func(o omission) bool { return o.Chain.Calls()+o.save.Chain.Calls() > maxCalls && o.save.hasPurpose() }},
		{Name: "right-save", Holds: func(o omission) bool { return o.hasRightSave() || o.isSavedOnFreshRead() }},
		{Name: "saved-by-caller", Holds: omission.isSavedByCaller},
		{Name: "stays-in-memory", Holds: omission.staysWithCaller},
	}
	statusExcuses = slices.Concat(rule.Excuses[omission]{
		{Name: "no-subresource", Holds: func(o omission) bool { return !o.save.hasSubresource() }},
	}, commonExcuses, rule.Excuses[omission]{
		{Name: "last-save", Holds: func(o omission) bool { return o.save.releasesObject() }},
		{Name: "used-in-memory", Holds: func(o omission) bool { return o.save.hasPurpose() && o.IsDefault() || o.isReadAfterSave() }},
	})
	specExcuses = slices.Concat(commonExcuses, rule.Excuses[omission]{
		{Name: "unknown-kind", Holds: omission.mayBeStoredByKind},
		{Name: "used-in-memory", Holds: func(o omission) bool { return o.isReadAfterSave() || o.mayBeUsedBeforeSave() }},
		{Name: "stored-by-patch", Holds: omission.mayMirrorPatch},
	})
	excuseNames = slices.Concat(statusExcuses.Names(), specExcuses.Names())
)

// hasSubresource goes by evidence alone, since the Go type does not say it.
func (s save) hasSubresource() bool {
	object := s.Subject.Object()
	return object != nil && (object.Shape == heap.BuiltIn || object.Type != nil && object.Shape == heap.Custom && s.statusSaves()(object.Type))
}

// releasesObject reports whether the save may take a finalizer away, after which nobody sees the status. A list that is made anew may be a shorter one.
func (s save) releasesObject() bool {
	return slices.ContainsFunc(s.held(), func(change query.Change) bool {
		return change.Field.IsFinalizers() && (change.Removes || change.Manner == timeline.Assigns)
	})
}

// mayBeStoredByKind holds for the metadata of an object that may be of a built-in kind.
func (o omission) mayBeStoredByKind() bool {
	object := o.save.Subject.Object()
	return object == nil || object.Shape != heap.Custom && object.Type == nil || object.Shape == heap.Unstructured
}

// hasNoOwnValue holds for a change that only makes the object fit to be sent.
func (o omission) hasNoOwnValue() bool {
	isWhole := len(o.Field) == 1 || o.Field.Part() == access.Metadata && len(o.Field) == 2
	return o.InConversion || o.HandedOn || o.Blurred || o.Manner == timeline.Decodes || isWhole && o.Clears || o.Manner == timeline.Restores && o.save.hasPurpose()
}

// hasRightSave reports whether another request stores that part of the object after the change.
// One on an earlier branch does not count if a comparison that misses the change leads to it.
func (o omission) hasRightSave() bool {
	f := o.save.flow
	return slices.ContainsFunc(f.Landmarks, func(other *timeline.Event) bool {
		if !mayStore(f, other, o.Change, o.save.Event) {
			return false
		}
		return other.Uncertain || f.Before(other, o.save.Event) || other.Site.Pos() >= o.save.Site.Pos() || !f.IsBlindTo(other, o.Event, o.Field)
	})
}

// isSavedOnFreshRead reports whether a later call leads to a function that sets the field in an object of this kind,
// and stores it. A summary leaves out an object that its function reads for itself.
func (o omission) isSavedOnFreshRead() bool {
	s, calls := o.save, o.save.calls()
	storesField := func(f *query.Flow) bool {
		return slices.ContainsFunc(f.Landmarks, func(other *timeline.Event) bool {
			object := other.Subject.Object()
			return other.Saves() && !other.DryRun && other.Covers(o.Field) && object != nil && s.Subject.Object() != nil && mayBeOfOneKind(s.Subject.Object(), object) &&
				slices.ContainsFunc(f.Pending(&other.Subject, other), func(change query.Change) bool { return change.SetsValue() && change.Field.Overlaps(o.Field) })
		})
	}
	return slices.ContainsFunc(append(query.SightingsByCallees(s.in.Flows, s.Event), query.Sighting{Flow: s.flow, Request: s.Event}), func(seen query.Sighting) bool {
		later := calls.RunBy(query.Afterwards(seen.Request.Site))
		return slices.ContainsFunc(s.in.Flows, func(f *query.Flow) bool { return later[f.SSA] && storesField(f) })
	})
}

// mayStore reports whether other is a request for the changed part of the save's object, or of one that may stand for it.
func mayStore(f *query.Flow, other *timeline.Event, change query.Change, save *timeline.Event) bool {
	if other.Kind != timeline.Request || other.DryRun || other.Stores&change.Field.Part() == 0 || !other.Uncertain && !other.IsDeferred() && !f.MayPrecede(change.Event, other) {
		return false
	}
	own, object := save.Subject.Object(), other.Subject.Object()
	return other.Subject.Overlaps(save.Subject) || change.At != nil && f.Sends(other, change) || // a save without a reply stands for no place
		own != nil && object != nil && mayBeOfOneKind(own, object)
}

// mayBeOfOneKind goes by the shapes where a helper has made an object, and its type is not known.
func mayBeOfOneKind(a, b *heap.Loc) bool {
	if a.Type == nil || b.Type == nil {
		return a.Shape == heap.Custom && b.Shape == heap.Custom
	}
	return model.KindName(a.Type) == model.KindName(b.Type)
}

func (o omission) isSavedByCaller() bool {
	return slices.ContainsFunc(query.SightingsByCallers(o.save.in.Flows, o.save.Event), func(s query.Sighting) bool {
		if !o.save.isOfGivenObject() {
			return false
		}
		return slices.ContainsFunc(s.Flow.Landmarks, func(other *timeline.Event) bool {
			return mayStore(s.Flow, other, query.Change{Event: s.Request, Field: o.Field}, s.Request)
		})
	})
}

func (s save) isOfGivenObject() bool {
	return slices.ContainsFunc(s.flow.Lineage(&s.Subject, s.Event), func(operand *timeline.Operand) bool {
		return slices.ContainsFunc(operand.Objects, func(l *heap.Loc) bool { return l.Root.Kind == heap.Param })
	})
}

// staysWithCaller reports whether the change outlives a save with another purpose in an object that the caller has given.
func (o omission) staysWithCaller() bool {
	s := o.save
	isRestored := slices.ContainsFunc(s.flow.Touching(&s.Subject, timeline.Write), func(write query.Change) bool {
		return write.Field.Contains(o.Field) && s.flow.Before(s.Event, write.Event)
	})
	return o.At.Root.Kind == heap.Param && (!s.Replies() || o.Via != nil || isRestored) && s.hasPurpose()
}

// isReadAfterSave holds where writeback reports the reply that erases the change.
func (o omission) isReadAfterSave() bool {
	return slices.ContainsFunc(query.Sighting{Flow: o.save.flow, Request: o.save.Event}.ReadsAfter(), func(read query.Change) bool {
		return read.Field.Overlaps(o.Field) && (o.save.isOfStatus() || read.Chain.Calls() <= 1)
	})
}

// mayBeUsedBeforeSave reports whether code between the change and the save may look at the field.
// Finalizers and owners mean nothing in memory.
func (o omission) mayBeUsedBeforeSave() bool {
	f, s := o.save.flow, o.save
	if o.Field.Part() == access.Metadata && !o.Field.IsInMap() {
		return false
	}
	if o.InDefaulter || o.Chain.Calls() > 1 || s.Chain.Calls() > 0 && s.hasPurpose() || o.Chain.Calls() > 0 && o.Field.Part() == access.Spec {
		return true
	}
	return slices.ContainsFunc(f.Touching(&s.Subject, timeline.Read), func(read query.Change) bool {
		return read.Field.Overlaps(o.Field) && read.Inherited.Call != 0 && f.MayPrecede(o.Event, read.Event)
	}) || slices.ContainsFunc(query.Afterwards(o.Site), func(instr ssa.Instruction) bool {
		return instr != s.Site && instr != o.Site && f.Layout.Precedes(o.Site, instr) && o.mayRead(instr)
	})
}

func (o omission) mayRead(instr ssa.Instruction) bool {
	f := o.save.flow
	leadsToField := func(v ssa.Value) bool {
		return slices.ContainsFunc(f.Values[v].Targets(), func(l *heap.Loc) bool {
			field, ok := o.save.Subject.FieldOf(l)
			return ok && field.Overlaps(o.Field) || o.At.Within(l)
		})
	}
	switch instr := instr.(type) {
	case *ssa.UnOp:
		_, onlyWrites := ssax.WritesThrough(instr)
		_, isField := instr.X.(*ssa.FieldAddr)
		return isField && leadsToField(instr.X) && (!onlyWrites || f.Values[instr] == nil)
	case ssa.CallInstruction:
		callee := ssax.Callee(instr.Common())
		_, isClosure := instr.Common().Value.(*ssa.MakeClosure)
		return isClosure || (callee == nil || callee.Pkg() != nil && !model.IsWellKnown(callee.Pkg().Path()) || model.IsCopier(callee)) &&
			slices.ContainsFunc(ssax.Operands(instr.Common()), leadsToField)
	case *ssa.Store:
		return leadsToField(instr.Val) && !leadsToField(instr.Addr)
	}
	return false
}

// mayMirrorPatch reports whether the function sends a patch that it writes itself, which may hold the same change.
func (o omission) mayMirrorPatch() bool {
	f := o.save.flow
	return slices.ContainsFunc(f.Landmarks, func(e *timeline.Event) bool {
		return e.Is(model.Raw) && e.Stores&o.Field.Part() != 0 && f.Before(e, o.save.Event)
	}) || slices.ContainsFunc(query.Body(f.SSA), func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && model.SendsOwnPatch(ssax.Callee(call.Common()))
	})
}
