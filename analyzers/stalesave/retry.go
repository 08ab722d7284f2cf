package stalesave

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// An attempt is a save that checks its object's version, and that is made again after it has failed.
type attempt struct {
	in     *rule.Inquiry
	flow   *query.Flow
	save   *timeline.Event
	stages []query.Stage // the object that gives the version, and what it is a copy of

	// One of these repeats it.
	loop     *ssa.BasicBlock
	repeater query.Repeater
	// awaitsConflict is set if the retry is for conflicts by its kind, or tests for one.
	awaitsConflict bool
}

func (a attempt) Events() []*timeline.Event { return []*timeline.Event{a.save} }

// attempts returns those of a function. The repeater is zero unless the function is handed to one.
func attempts(in *rule.Inquiry, f *query.Flow, repeater query.Repeater) []attempt {
	var found []attempt
	for _, save := range f.Certain(timeline.Request) {
		versioned, loop := query.Versioned(save), f.Layout.Loop(save.Site.Block())
		if versioned == nil || loop == nil && repeater.Call == nil || save.Chain.InTest() {
			continue
		}
		accepted, refused, ok := query.Outcomes(save)
		if !ok {
			continue
		}
		a := attempt{in: in, flow: f, save: save, awaitsConflict: refused.IsTested}
		switch {
		case loop != nil && refused.Enters(loop) && !accepted.Enters(loop):
			a.loop = loop
		case repeater.Polls && asksForMore(refused) && !asksForMore(accepted):
			a.repeater = repeater
		case repeater.Call != nil && !repeater.Polls && slices.ContainsFunc(refused.Returns, mayFail):
			a.repeater, a.awaitsConflict = repeater, true
		default:
			continue
		}
		a.stages = f.Stages(versioned, save)
		found = append(found, a)
	}
	return found
}

// asksForMore reports whether a polled function may return "not done", and no error.
func asksForMore(outcome *ssax.Outcome) bool {
	return slices.ContainsFunc(outcome.Returns, func(ret *ssa.Return) bool {
		return len(ret.Results) == 2 && outcome.Truth(ret.Results[0]) == ssax.False && !mayFail(ret)
	})
}

func mayFail(ret *ssa.Return) bool {
	return len(ret.Results) > 0 && !ssax.IsZero(ssax.Stored(ret.Results[len(ret.Results)-1]))
}

// repeats reports whether each attempt may run an instruction.
func (a attempt) repeats(instr ssa.Instruction) bool {
	return a.loop == nil || a.flow.Layout.InLoop(a.loop, instr.Block())
}

// repeated returns the instructions of an attempt.
func (a attempt) repeated() []ssa.Instruction {
	return slices.DeleteFunc(query.Body(a.flow.SSA), func(instr ssa.Instruction) bool { return !a.repeats(instr) })
}

// original is the object that all attempts start from.
func (a attempt) original() query.Stage { return a.stages[len(a.stages)-1] }

// otherRead returns where an attempt reads such an object into another variable, or nil.
func (a attempt) otherRead() ssa.Instruction {
	for _, instr := range a.repeated() {
		if a.flow.Fetches(instr, a.stages[0].Object().Type) {
			return instr
		}
	}
	return nil
}

func (a attempt) report(in *rule.Inquiry) rule.Report {
	statement := syntax.Statement(in.Pass, a.save.Chain)
	object := a.original().Object()
	var steps []trace.Step
	if a.repeater.Call != nil {
		hop := in.Hop(a.repeater.Call)
		steps = hop.Steps(hop.Callee + " runs the function again after a conflict")
	} else {
		steps = []trace.Step{{Position: trace.PositionOf(in.Pass.Fset, query.PosOf(a.loop.Instrs[len(ssax.Phis(a.loop))])), Note: "the loop goes round again after a conflict"}}
	}
	if read := a.otherRead(); read != nil {
		steps = append(steps, in.Hop(read).Steps("this read fills another variable")...)
	}
	proposal := a.fix(syntax.NameAt(in.Pass, statement, object))
	return rule.Report{
		Check: retry,
		At:    statement.Position,
		Message: fmt.Sprintf("no attempt reads %s again, so after one conflict the retry cannot make %s succeed",
			syntax.Object(in.Pass, statement, a.save.Chain, object), query.Verb(a.save)),
		Trace:   append(steps, a.save.Chain.Steps(query.Verb(a.save)+" sends the version that the object had before the first attempt")...),
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}
