package engine

import (
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/summary"
	"github.com/aliaslint/aliaslint/internal/query"
)

// recursion analyses callees on demand. Calls are only resolved on the way, so
// it finds the cycles on the way too, as Tarjan's algorithm does, and repeats
// each cycle until its summaries stop growing.
type recursion struct {
	analyses  map[*ssa.Function]*analysed
	reentries map[*summary.Summary]*summary.Summary // of closures that call themselves
	started   int
	earliest  int         // the first unfinished analysis that the current one has used
	open      []*analysed // finished, but part of a cycle that is not
}

type progress uint8

const (
	waiting progress = iota
	running
	inCycle
	finished
)

type analysed struct {
	progress progress
	order    int
	summary  *summary.Summary // nil if the function was skipped
	flow     *query.Flow

	// For a function in a cycle.
	provisional *summary.Summary // what the last round has shown
	outline     map[string]bool  // what any round has shown
}

// summaryOf returns nil for a function that was skipped.
func (p *program) summaryOf(fn *ssa.Function) *summary.Summary {
	a := p.analyses[fn]
	if a == nil {
		a = &analysed{summary: &summary.Summary{}}
		p.analyses[fn] = a
	}
	if a.progress == waiting {
		outer := p.earliest
		p.solve(fn, a)
		p.earliest = outer
	}
	if a.progress != finished {
		p.earliest = min(p.earliest, a.order)
	}
	if a.progress == running {
		return a.provisional
	}
	return a.summary
}

func (p *program) solve(fn *ssa.Function, a *analysed) {
	p.started++
	a.order = p.started
	mark := len(p.open)
	for round := 1; a.progress == waiting; round++ {
		a.progress, a.provisional, p.earliest = running, a.summary.Provisional(), math.MaxInt
		if a.summary != nil {
			p.runRound(fn, a, round)
		}
		p.open = append(p.open, a)
		if p.earliest < a.order {
			a.progress, a.order = inCycle, p.earliest
			return
		}
		cycle, next := slices.Clone(p.open[mark:]), finished
		p.open = p.open[:mark]
		for _, member := range cycle {
			if p.earliest == a.order && member.grew() {
				next = waiting
			}
		}
		for _, member := range cycle {
			member.progress = next
		}
	}
}

func (p *program) runRound(fn *ssa.Function, a *analysed, round int) {
	skipped := Contain(fn, func() {
		checkLimit(round, maxRecursionRounds, "rounds of recursion")
		a.summary, a.flow = p.analyse(fn)
	})
	if skipped != nil {
		p.result.Skipped = append(p.result.Skipped, *skipped)
		a.summary, a.flow = nil, nil
	}
}

func (a *analysed) grew() bool {
	if a.outline == nil {
		a.outline = map[string]bool{}
	}
	before := len(a.outline)
	for _, line := range a.summary.Outline() {
		a.outline[line] = true
	}
	return len(a.outline) > before
}
