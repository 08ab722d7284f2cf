package lostwrite

import (
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// A refill is a call that gives a field of an API object to a helper which, if the field
// is nil, fills a map or a struct of its own and drops it.
type refill struct {
	engine.Refill
	flow *query.Flow
	call *ssa.Call
}

func (r refill) Events() []*timeline.Event { return []*timeline.Event{{Chain: r.Way, Site: r.call}} }

func findRefills(in *rule.Inquiry, fn *ssa.Function) {
	for call := range ssax.Instructions[*ssa.Call](fn) {
		for _, refilled := range in.RefilledBy(call) {
			if _, isParam := ssax.Given(refilled.Argument); isParam || !isField(refilled.Argument) {
				continue
			}
			if r := (refill{refilled, query.FlowOf(in.Package, fn), call}); r.flow != nil && !refillExcuses.Cover(in, r) {
				in.Report(r.report(in))
			}
		}
	}
}

// isField reports whether v is read from a field of an API type, directly or by a getter of the metadata.
func isField(v ssa.Value) bool {
	if field, ok := ssax.Loaded(ssax.Unboxed(v)).(*ssa.FieldAddr); ok {
		return query.IsInAPIType(field.X)
	}
	getter, ok := ssax.Unboxed(v).(*ssa.Call)
	return ok && ssax.Is[*types.Map](v.Type()) && query.IsInAPIType(getter)
}

// isKnownToBeSet reports whether the function has put something in the field, or has found something there.
func (r refill) isKnownToBeSet() bool {
	value := r.flow.Values[r.Argument]
	if slices.ContainsFunc(value.Alternatives(), func(term heap.Term) bool { return term.Loc == term.Loc.Root.Cell }) {
		return true
	}
	return slices.ContainsFunc(r.flow.SSA.Blocks, func(test *ssa.BasicBlock) bool {
		return test != r.call.Block() && test.Dominates(r.call.Block()) && slices.ContainsFunc(test.Succs, func(succ *ssa.BasicBlock) bool {
			return r.flow.Values[ssax.ZeroOn(test, succ)].Meets(value) && !r.flow.Layout.Leads(succ.Instrs[0], r.call)
		})
	})
}

func (r refill) report(in *rule.Inquiry) rule.Report {
	field, proposal := "the field", fix.Proposal{Remedy: "make the field before the call, or have the helper return what it fills"}
	if d := fix.DeclAt(in.Pass, r.Way.Position); d != nil {
		if call := d.Call(r.Way); call != nil {
			receivers := len(r.call.Call.Args) - r.call.Call.Signature().Params().Len()
			if i := slices.Index(r.call.Call.Args, r.Argument) - receivers; i >= 0 && i < len(call.Args) {
				field = types.ExprString(call.Args[i])
				proposal = r.makeFirst(d.NewDraft(), call, call.Args[i], proposal)
			}
		}
	}
	return rule.Report{
		Check:   valueCopy,
		At:      r.Way.Position,
		Message: fmt.Sprintf("if %s is nil, %s fills a new one that it drops, and the change is lost", field, r.Way.Callee),
		Trace:   r.Way.Steps("only the parameter, a copy of the field, gets the new value"),
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}
