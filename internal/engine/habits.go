package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// noteHabits adds to a summary what the function does with a parameter as such,
// whatever memory that leads to: it retries it, fails with it, or replaces it if it is nil.
func (f *frame) noteHabits(s *summary.Summary) {
	s.OnlySignals = !slices.ContainsFunc(slices.Collect(f.fn.Signature.Results().Variables()), func(result *types.Var) bool {
		return !ssax.IsBool(result.Type()) && !ssax.IsError(result.Type())
	})
	s.OnlyFills, s.PassesOn = onlyFills(f.fn), f.gettersPassedOn(f.fn)
	for i, param := range f.fn.Params {
		if ssax.Is[*types.Signature](param.Type()) {
			if slices.ContainsFunc(ssax.Users[*ssa.Call](param), func(call *ssa.Call) bool { return slices.Contains(f.retriedBy(call.Common()), ssa.Value(param)) }) {
				s.Retries = append(s.Retries, i)
			}
		} else if ssax.IsError(param.Type()) {
			if failure, _ := outcomeResults(f.fn.Signature); failure >= 0 && len(f.defers()) == 0 && ssax.PassesOnFailure(param, failure) {
				s.FailsWith = append(s.FailsWith, i)
			}
		} else if way := f.refillOf(param); way != nil {
			s.AddRefill(i, way)
		}
	}
}

// refillOf returns the way to where a summary.Refill replaces the parameter, or nil.
func (f *frame) refillOf(param *ssa.Parameter) *trace.Chain {
	if !ssax.Is[*types.Map](param.Type()) && !ssax.Is[*types.Pointer](param.Type()) || f.fn.Syntax() == nil {
		return nil
	}
	for _, merged := range ssax.Users[*ssa.Phi](param) {
		for i, edge := range merged.Edges {
			arm := merged.Block().Preds[i]
			if !ssax.IsNew(edge) || len(arm.Preds) != 1 || ssax.ZeroOn(arm.Preds[0], arm) != param {
				continue
			}
			if writes, isDropped := ssax.WritesThrough(edge); isDropped && len(writes) > 0 {
				return f.hops.of(f.fn, ssax.Unboxed(edge).(ssa.Instruction))
			}
		}
	}
	if users := ssax.Users[*ssa.Call](param); len(users) == len(*param.Referrers()) {
		for _, call := range users {
			for _, refill := range f.refilledBy(call) {
				if refill.Argument == param {
					return refill.Way
				}
			}
		}
	}
	return nil
}

// summaryAt returns the summary of a call's only callee, or nil.
func (p *program) summaryAt(call *ssa.CallCommon) *summary.Summary {
	fn, ok := call.Value.(*ssa.Function)
	if !ok {
		return nil
	}
	target := p.calleeOf(fn)
	if target.fn != nil {
		return p.summaryOf(target.fn)
	}
	return target.summary
}

// A Refill is an argument that a call replaces with new memory if it is nil. What it then writes is dropped.
type Refill struct {
	Argument ssa.Value
	Way      *trace.Chain // from the call to the replacement
}

// RefilledBy returns the refills of a call.
func (p *Package) RefilledBy(call *ssa.Call) []Refill { return p.program.refilledBy(call) }

func (p *program) refilledBy(call *ssa.Call) (refills []Refill) {
	if s := p.summaryAt(call.Common()); s != nil {
		for _, refill := range s.Refills {
			refills = append(refills, Refill{call.Call.Args[refill.Param], p.hops.of(call.Parent(), call).Then(s.Way(refill.Way))})
		}
	}
	return refills
}

// RetriedBy returns the arguments that a call runs again after a conflict.
func (p *Package) RetriedBy(call *ssa.CallCommon) []ssa.Value { return p.program.retriedBy(call) }

func (p *program) retriedBy(call *ssa.CallCommon) (attempts []ssa.Value) {
	last := len(call.Args) - 1
	if callee := ssax.Callee(call); model.RetriesConflicts(callee) || model.RetriesChosenErrors(callee) && acceptsConflicts(call.Args[last-1]) {
		return call.Args[last:]
	}
	if s := p.summaryAt(call); s != nil {
		for _, param := range s.Retries {
			attempts = append(attempts, call.Args[param])
		}
	}
	return attempts
}

// acceptsConflicts reports whether a function value is the test for a conflict, or makes that test and does not negate it.
func acceptsConflicts(predicate ssa.Value) bool {
	if closure, ok := predicate.(*ssa.MakeClosure); ok {
		predicate = closure.Fn
	}
	fn, ok := predicate.(*ssa.Function)
	if !ok {
		return false
	}
	if object, _ := fn.Object().(*types.Func); model.TestsForConflict(object) {
		return true
	}
	if len(fn.Blocks) == 0 {
		return false
	}
	outcome := ssax.After(fn.Blocks[0], fn.Params[len(fn.Params)-1], ssax.Conflict)
	return outcome.IsTested && slices.ContainsFunc(outcome.Returns, func(ret *ssa.Return) bool { return outcome.Truth(ret.Results[0]) != ssax.False })
}

// A Handling is what a call does with a pointer that it is given.
type Handling uint8

// The handlings.
const (
	MayKeep   Handling = iota // the pointer may outlive the call
	LooksAt                   // it may read the struct, and lets the pointer go
	OnlyEdits                 // it assigns fields of the struct, and has no other effect in sight
)

// HandlingOf says what a call does with its i-th operand.
func (p *Package) HandlingOf(call *ssa.Call, i int) Handling {
	callee := ssax.Callee(call.Common())
	if callee == nil {
		return MayKeep
	}
	if model.IsCopier(callee) {
		return LooksAt
	}
	for result := range callee.Signature().Results().Variables() {
		if tracked(result.Type()) {
			return MayKeep
		}
	}
	if effects, listed := model.Listed(callee); listed && model.SetsFieldsOf(effects, i-len(ssax.Operands(call.Common()))+callee.Signature().Params().Len()) {
		return OnlyEdits
	}
	if s := p.program.summaryAt(call.Common()); s != nil {
		return handlingIn(s, i, len(*call.Referrers()) > 0)
	}
	if callee.Signature().Recv() != nil && i == 0 && p.program.isLibrary(callee) {
		return LooksAt
	}
	return MayKeep
}

func handlingIn(s *summary.Summary, param int, isAsked bool) Handling {
	isOwn := func(id summary.LocID) bool { return s.RootOf(id).Kind == heap.Param && s.RootOf(id).Index == param }
	isOther := func(id summary.LocID) bool { return s.RootOf(id).Kind == heap.Param && s.RootOf(id).Index != param }
	if s.Widened != 0 || slices.ContainsFunc(s.Stores, func(store summary.Store) bool { return isOther(store.At) }) ||
		slices.ContainsFunc(s.Events, func(e summary.Event) bool { return e.Kind == timeline.Escape || e.Kind == timeline.Invoke }) {
		return MayKeep
	}
	edits := slices.ContainsFunc(s.Events, func(e summary.Event) bool {
		return e.Kind == timeline.Write && e.Manner.Visible() && isOwn(e.At) && s.IsInPointee(e.At)
	})
	if !edits || isAsked || slices.ContainsFunc(s.Events, func(e summary.Event) bool { return e.Kind.IsLandmark() || e.Kind == timeline.Write && isOther(e.At) }) {
		return LooksAt
	}
	return OnlyEdits
}

// Hop returns an instruction as the start of a trace.
func (p *Package) Hop(instr ssa.Instruction) *trace.Chain {
	return p.program.hops.of(instr.Parent(), instr)
}
