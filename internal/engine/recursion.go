package engine

import (
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
)

// recursion analyses callees on demand. Calls are only resolved on the way, so
// it finds the cycles on the way too, as Tarjan's algorithm does.
//
// Within a cycle, a call is taken to do what its callee has been seen to do so
// far, in no order. A member is analysed again only when one of its callees has
// grown, so the whole cycle is solved once, whichever member it is entered by.
type recursion struct {
	analyses    map[*ssa.Function]*analysed
	provisional map[*summary.Summary]*summary.Summary
	current     *analysed
	started     int
	earliest    int         // the first unfinished analysis that the current one has used
	open        []*analysed // the members of unfinished cycles, callees first
}

type analysed struct {
	fn       *ssa.Function
	order    int
	finished bool
	summary  *summary.Summary // nil if the function was skipped
	account  *Function

	// For a function in a cycle.
	callers []*analysed
	stale   bool                  // a callee has grown since its last analysis
	rounds  int                   // analyses so far
	outline map[summary.Line]bool // what any of them has shown
	ordered *summary.Summary      // the solution, for the last round
}

// summaryOf returns nil for a function that was skipped.
func (p *program) summaryOf(fn *ssa.Function) *summary.Summary {
	a := p.analyses[fn]
	if a == nil {
		p.started++
		a = &analysed{fn: fn, order: p.started, summary: &summary.Summary{}}
		p.analyses[fn] = a
		p.solve(a)
	}
	if a.finished {
		return a.summary
	}
	p.earliest = min(p.earliest, a.order)
	if !slices.Contains(a.callers, p.current) {
		a.callers = append(a.callers, p.current)
	}
	if a.ordered != nil && a != p.current {
		return a.ordered
	}
	return p.provisionalOf(a.summary)
}

func (p *program) provisionalOf(s *summary.Summary) *summary.Summary {
	if p.provisional[s] == nil {
		p.provisional[s] = s.Provisional()
	}
	return p.provisional[s]
}

func (p *program) solve(head *analysed) {
	outer, mark := p.earliest, len(p.open)
	defer func() { p.earliest = outer }()
	p.earliest = math.MaxInt
	p.runRound(head)
	p.open = append(p.open, head)
	if p.earliest == head.order {
		p.settle(mark, head)
	}
	if p.earliest < head.order { // the cycle began further up
		head.order = p.earliest
		return
	}
	for _, member := range p.open[mark:] {
		member.finished, member.callers, member.outline, member.ordered = true, nil, nil, nil
	}
	p.open = p.open[:mark]
	if len(p.open) == 0 {
		clear(p.provisional)
	}
}

// settle solves the cycle whose members begin at mark. A last round gives each
// member the order of what its callees in the cycle do themselves.
func (p *program) settle(mark int, head *analysed) {
	for slices.ContainsFunc(p.open[mark:], (*analysed).isDue) {
		for i := mark; i < len(p.open); i++ { // a round may find more members
			if p.open[i].isDue() {
				p.runRound(p.open[i])
			}
		}
		if p.earliest < head.order {
			return
		}
	}
	members, due := slices.Clone(p.open[mark:]), map[*analysed]bool{}
	for _, member := range members {
		if member.stale && member.summary != nil {
			member.summary.Widened = bound.OnCycleRounds
		}
		member.ordered = member.summary
		for _, caller := range member.callers {
			due[caller] = due[caller] || caller != member && member.summary.HasOrder()
		}
	}
	for _, member := range members {
		if due[member] {
			p.runRound(member)
		}
	}
}

func (a *analysed) isDue() bool { return a.stale && a.rounds < bound.CycleRounds }

func (p *program) runRound(a *analysed) {
	if a.stale = false; a.summary == nil {
		return
	}
	caller := p.current
	p.current = a
	skipped := Contain(a.fn, func() { a.summary, a.account = p.analyse(a.fn) })
	p.current = caller
	if skipped != nil {
		p.result.Skipped = append(p.result.Skipped, *skipped)
		a.summary, a.account = nil, nil
	}
	if a.account != nil && !a.account.concernsObjects(p.hops.inTest(a.fn.Pos())) {
		a.account = nil
	}
	if a.rounds++; p.earliest <= a.order && a.grew() {
		for _, caller := range a.callers {
			caller.stale = true
		}
	}
}

// grew reports whether the last round has shown something new. After the first
// rounds only a new kind of effect counts, and not one more path to it.
func (a *analysed) grew() (grew bool) {
	if a.outline == nil {
		a.outline = map[summary.Line]bool{}
	}
	for _, line := range a.summary.Outline() {
		grew = grew || !a.outline[line.Coarse()] || !a.outline[line] && a.rounds <= bound.DetailedRounds
		a.outline[line], a.outline[line.Coarse()] = true, true
	}
	return grew
}
