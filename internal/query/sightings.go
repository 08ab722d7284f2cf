package query

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Sighting is a request as one function sees it: the one that makes it, or a caller.
type Sighting struct {
	Flow    *Flow
	Request *timeline.Event
}

// SightingsByCallers returns the request in each of the flows that inherits it, tests apart.
func SightingsByCallers(flows []*Flow, request *timeline.Event) []Sighting {
	return sightings(flows, func(e *timeline.Event) bool { return inherits(e, request) })
}

// SightingsByCallees returns the request in each of the flows that it is inherited from.
func SightingsByCallees(flows []*Flow, request *timeline.Event) []Sighting {
	return sightings(flows, func(e *timeline.Event) bool { return inherits(request, e) })
}

func inherits(outer, inner *timeline.Event) bool {
	return outer != inner && outer.Kind == inner.Kind && outer.Verb == inner.Verb && !outer.Chain.InTest() &&
		outer.Chain.Next.Reaches(inner.Chain.Position) && outer.Chain.Last().Position == inner.Chain.Last().Position
}

func sightings(flows []*Flow, wanted func(*timeline.Event) bool) []Sighting {
	var found []Sighting
	for _, f := range flows {
		for _, e := range f.Landmarks {
			if wanted(e) {
				found = append(found, Sighting{f, e})
			}
		}
	}
	return found
}

// EarlierChanges returns the pending changes that were made before the call that leads to the request.
func (s Sighting) EarlierChanges() []Change {
	return slices.DeleteFunc(slices.Clone(s.Flow.Pending(&s.Request.Subject, s.Request)), func(change Change) bool {
		return change.Site == s.Request.Site || change.Manner == timeline.Prepares
	})
}

// MayRecur reports whether the request may be made again for an object that has
// not been read anew: it is in a loop, a callback or a function that runs twice, and the object comes from outside that.
func (s Sighting) MayRecur() bool {
	f, request, object := s.Flow, s.Request, s.Request.Subject.Object()
	isReadIn := func(scope func(ssa.Instruction) bool) bool {
		return slices.ContainsFunc(f.Landmarks, func(get *timeline.Event) bool {
			return get.Verb == model.Get && get.Replies() && get.Subject.Is(request.Subject) && scope(get.Site) &&
				get.Site.Block().Dominates(request.Site.Block()) && f.Before(get, request)
		})
	}
	if object == nil {
		return true
	}
	if s.isInRecursion() && object.Root.Kind == heap.Param && !isReadIn(func(ssa.Instruction) bool { return true }) {
		return true
	}
	repeatsInCall := request.Looped && request.Inherited.Call != 0 || s.isMadeAgain()
	for hop := request.Chain; hop != nil; hop = hop.Next {
		repeatsInCall = repeatsInCall || hop.Callback
	}
	if repeatsInCall && !isReadIn(func(site ssa.Instruction) bool { return site == request.Site }) {
		return true
	}
	if f.SSA.Parent() != nil && object.Root.Kind == heap.Param && !isReadIn(func(ssa.Instruction) bool { return true }) {
		return true
	}
	loop := f.Layout.Loop(request.Site.Block())
	if loop == nil {
		return false
	}
	inLoop := func(instr ssa.Instruction) bool { return f.Layout.InLoop(loop, instr.Block()) }
	return !isReadIn(inLoop) && (!object.Through(access.Elem) || !f.selectsEachRound(loop, object))
}

// isMadeAgain reports whether a later call leads to the same request, or to another patch
// of the same part, as after its failure.
func (s Sighting) isMadeAgain() bool {
	return slices.ContainsFunc(s.Flow.Landmarks, func(again *timeline.Event) bool {
		isAlike := again.Chain.Last().Position == s.Request.Chain.Last().Position ||
			again.Verb == model.Patch && s.Request.Verb == model.Patch && again.Stores == s.Request.Stores && !s.Flow.Before(s.Request, again)
		return again.Kind == timeline.Request && isAlike &&
			again.Subject.Overlaps(s.Request.Subject) && s.Flow.Layout.Leads(s.Request.Site, again.Site)
	})
}

func (s Sighting) isInRecursion() bool {
	return slices.ContainsFunc(Afterwards(s.Request.Site), func(instr ssa.Instruction) bool {
		call, ok := instr.(ssa.CallInstruction)
		return ok && call.Common().StaticCallee() == s.Flow.SSA
	})
}

// selectsEachRound reports whether the loop takes the object out of its list, and not the code around it.
func (f *Flow) selectsEachRound(loop *ssa.BasicBlock, object *heap.Loc) bool {
	for v, value := range f.Values {
		if instr, ok := v.(ssa.Instruction); ok && instr.Block() != nil && instr.Block().Dominates(loop) && instr.Block() != loop && slices.Contains(value.Targets(), object) {
			return false
		}
	}
	return true
}

// LaterReplies returns the requests that overwrite the same object afterwards.
func (s Sighting) LaterReplies() []*timeline.Event {
	return s.later(func(e *timeline.Event) bool { return e.Replies() && e.Subject.Overlaps(s.Request.Subject) })
}

func (s Sighting) later(test func(*timeline.Event) bool) []*timeline.Event {
	return slices.DeleteFunc(slices.Clone(s.Flow.Landmarks), func(e *timeline.Event) bool {
		return e == s.Request || e.Kind != timeline.Request || !test(e) || !e.Uncertain && !s.Flow.MayPrecede(s.Request, e)
	})
}

// ReadsAfter returns the reads of what the reply, or a later one, puts in the object.
func (s Sighting) ReadsAfter() []Change {
	var reads []Change
	for _, reply := range append(s.LaterReplies(), s.Request) {
		if !reply.Replies() {
			continue
		}
		filled := timeline.NewOperand(reply.Subject.Pointer, reply.At.Initial())
		for _, read := range s.Flow.Touching(&filled, timeline.Read) {
			if (read.Uncertain || s.Flow.Before(s.Request, read.Event)) && !Holds(reads, read) {
				reads = append(reads, read)
			}
		}
	}
	return reads
}
