package stalesave

import (
	"fmt"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A pair is a save that the server accepts, and a later one that checks the version of the
// same object, or of a copy, which the first reply does not go to.
type pair struct {
	flow          *query.Flow
	flows         []*query.Flow // of the package
	first, second *timeline.Event
	stages        []query.Stage // from the second save back to the object that the two have in common
	common        query.Stage   // that object on its way to the first save
}

func (p pair) Events() []*timeline.Event { return []*timeline.Event{p.first, p.second} }

func pairs(in *rule.Inquiry, f *query.Flow) []pair {
	saves := slices.DeleteFunc(f.Certain(timeline.Request), func(e *timeline.Event) bool { return !e.Saves() || e.Chain.InTest() })
	var found []pair
	for i, second := range saves {
		if versioned := query.Versioned(second); versioned != nil && i > 0 {
			stages := f.Stages(versioned, second)
			for _, first := range saves[:i] {
				if p, ok := (pair{flow: f, flows: in.Flows, first: first, second: second}).meet(stages); ok {
					found = append(found, p)
				}
			}
		}
	}
	return found
}

// meet looks for the object that both saves have their version from.
func (p pair) meet(stages []query.Stage) (pair, bool) {
	earlier := p.flow.Stages(&p.first.Subject, p.first)
	for i, stage := range stages {
		if p.first.Replies() && p.first.Subject.Overlaps(*stage.Operand) && p.flow.Before(p.first, stage.At) {
			break
		}
		if j := slices.IndexFunc(earlier, func(other query.Stage) bool { return other.Is(*stage.Operand) }); j >= 0 {
			p.stages, p.common = stages[:i+1], earlier[j]
			return p, p.flow.Before(p.first, p.second)
		}
	}
	return p, false
}

func (p pair) report(in *rule.Inquiry) rule.Report {
	statement := syntax.Parting(in.Pass, p.first.Chain, p.second.Chain)
	later, object := syntax.Parting(in.Pass, p.second.Chain, p.first.Chain), p.stages[0].Object()
	fate := "its result is dropped"
	if p.first.Replies() {
		fate = "its reply goes to another copy"
	}
	proposal := p.fix(in, syntax.NameAt(in.Pass, later, object))
	return rule.Report{
		Check: droppedReply,
		At:    statement.Position,
		Message: fmt.Sprintf("%s gives the stored object a new resourceVersion and %s, so the next save of %s ends in a conflict",
			query.Verb(p.first), fate, syntax.Object(in.Pass, later, p.second.Chain, object)),
		Trace: append(p.first.Chain.Steps(query.Verb(p.first)+" returns the new version"),
			p.second.Chain.Steps(query.Verb(p.second)+" sends the old one")...),
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}
