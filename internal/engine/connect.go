package engine

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/cond"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// A connector joins the sites of a function along its control flow.
type connector struct {
	*frame
	heads    map[*ssa.BasicBlock]*timeline.Node
	deferred []*ssa.Defer // those with events
	leaving  *timeline.Node
}

// connect returns the timeline, and its last nodes: one for each outcome that a
// caller can tell apart.
func (f *frame) connect() (*timeline.Graph, []*timeline.Node) {
	entry := &timeline.Node{}
	if len(f.sites) == 0 {
		return timeline.New(entry), nil
	}
	l := connector{frame: f, heads: map[*ssa.BasicBlock]*timeline.Node{}, leaving: &timeline.Node{}}
	for _, block := range f.layout.Blocks {
		l.heads[block] = &timeline.Node{Known: f.conds.Known(block)}
	}
	for _, deferred := range f.defers() {
		if site, ok := f.sites[deferred]; ok {
			l.leave(site.end, deferred)
			l.deferred = append(l.deferred, deferred)
		}
	}
	for _, block := range f.layout.Blocks {
		l.connectBlock(block)
	}
	failure, signal := outcomeResults(f.fn.Signature)
	for _, failed := range truths(cond.Failed, failure) {
		for _, signals := range truths(cond.Signals, signal) {
			l.leaving.Then(&timeline.Node{Assume: cond.All(failed, signals)})
		}
	}
	entry.Then(l.heads[f.fn.Blocks[0]])
	return timeline.New(entry), l.leaving.Next
}

func truths(l cond.Literal, result int) []cond.Literal {
	if result < 0 {
		return []cond.Literal{cond.None}
	}
	return []cond.Literal{l, l.Not()}
}

func (l *connector) connectBlock(block *ssa.BasicBlock) {
	tail := l.heads[block]
	for _, instr := range block.Instrs {
		site, ok := l.sites[instr]
		if _, isDeferred := instr.(*ssa.Defer); !ok || isDeferred {
			continue
		}
		if isPlain(tail) && isPlain(site.first) {
			tail.Events = append(tail.Events, site.first.Events...)
		} else {
			tail.Then(site.first)
			tail = site.end
		}
	}
	if ret, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return); ok {
		l.leave(tail.Then(&timeline.Node{Assign: l.reported(ret)}), ret)
	}
	for _, succ := range block.Succs {
		l.follow(tail.Then(&timeline.Node{Assume: l.conds.Edge(block, succ)}), block, ssax.Edge{From: block, To: succ})
	}
}

// follow leads from node, at the end of origin, along an edge. The way back to
// the top of a loop leads out of the loop instead.
func (l *connector) follow(node *timeline.Node, origin *ssa.BasicBlock, edge ssax.Edge) {
	if assignments := l.assignments(edge.From, edge.To); len(assignments) > 0 {
		node = node.Then(&timeline.Node{Assign: assignments})
	}
	switch {
	case !l.layout.GoesBack(origin, edge.To):
		node.Then(l.heads[edge.To])
	case l.layout.GoesBack(edge.From, edge.To) && edge.To.Dominates(edge.From):
		for _, exit := range l.layout.Exits(edge.To) {
			l.follow(node, origin, exit)
		}
	}
}

// leave leads from node through the calls that were deferred before instr.
func (l *connector) leave(node *timeline.Node, instr ssa.Instruction) {
	for _, deferred := range slices.Backward(l.deferred) {
		if ssax.IsSwitchedOff(deferred, instr) {
			continue
		}
		certain := deferred.Block().Dominates(instr.Block())
		if certain || l.layout.Leads(deferred, instr) && deferred.Block().Idom().Dominates(instr.Block()) {
			node.Then(l.sites[deferred].first)
		}
		if certain {
			return
		}
	}
	node.Then(l.leaving)
}

// assignments returns what the phis of block say about conditions on the way from pred.
func (f *frame) assignments(pred, block *ssa.BasicBlock) []timeline.Assignment {
	var assignments []timeline.Assignment
	for _, phi := range ssax.Phis(block) {
		if ssax.IsBool(phi.Type()) || !ssax.Is[*types.Basic](phi.Type()) && f.conds.Used(phi) {
			from := phi.Edges[slices.Index(block.Preds, pred)]
			assignments = append(assignments, timeline.Assignment{To: f.conds.Of(phi), From: f.conds.Of(from)})
		}
	}
	return assignments
}

// reported returns how ret sets the conditions that a caller sees.
func (f *frame) reported(ret *ssa.Return) []timeline.Assignment {
	var assignments []timeline.Assignment
	failure, signal := outcomeResults(f.fn.Signature)
	if failure >= 0 {
		assignments = append(assignments, timeline.Assignment{To: cond.Failed, From: f.conds.Of(ret.Results[failure])})
	}
	if signal >= 0 {
		assignments = append(assignments, timeline.Assignment{To: cond.Signals, From: f.conds.Of(ret.Results[signal])})
	}
	return assignments
}

// outcomeResults returns the indexes of the results that a caller branches on,
// or -1: the error, and the first bool or else the first result that can be nil
// or zero.
func outcomeResults(signature *types.Signature) (failure, signal int) {
	results := slices.Collect(signature.Results().Variables())
	failure = slices.IndexFunc(results, func(v *types.Var) bool { return ssax.IsError(v.Type()) })
	signal = slices.IndexFunc(results, func(v *types.Var) bool { return ssax.IsBool(v.Type()) })
	if signal < 0 {
		signal = slices.IndexFunc(results, func(v *types.Var) bool {
			return !ssax.IsError(v.Type()) &&
				(ssax.Is[*types.Pointer](v.Type()) || ssax.Is[*types.Struct](v.Type()) || types.IsInterface(v.Type()))
		})
	}
	return failure, signal
}
