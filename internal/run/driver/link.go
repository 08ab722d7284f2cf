package driver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/wiring"
)

// A member is a package that linking may analyse again, without its tests.
type member struct {
	plain *unit
	first *unit // has the first pass: the named variant, or else plain; nil for a dependency on demand
	named bool

	answers wiring.Answers
	wired   []*member // the packages that its answers name
	after   []*member // those whose second pass it sees; they form no cycle
	settled bool
	second  *unit // nil if the first pass stands
}

// members returns the packages of the user's modules, by path.
func (us units) members() []*member {
	var all []*member
	named := map[string]*unit{}
	for _, u := range us.where(func(u *unit) bool { return u.Named }) {
		named[u.Path] = u
	}
	for _, u := range us.where(func(u *unit) bool { return u.IsLocal() && !u.IsTestVariant() && len(u.Files) > 0 }) {
		all = append(all, &member{plain: u, first: cmp.Or(named[u.Path], u), named: named[u.Path] != nil})
	}
	slices.SortFunc(all, func(a, b *member) int { return cmp.Compare(a.plain.Path, b.plain.Path) })
	return all
}

func (m *member) contribution() *engine.Contribution {
	if m.first == nil || m.first.outcome.Contribution == nil {
		return &engine.Contribution{}
	}
	return m.first.outcome.Contribution
}

// link answers the questions of the first pass, and analyses again the named packages
// that this changes, after those that they depend on.
func (r *run) link(ctx context.Context, members []*member) {
	var graphs []*wiring.Graph
	for _, m := range members {
		graphs = append(graphs, &m.contribution().Graph)
	}
	solution := wiring.Solve(graphs...)
	for _, m := range members {
		m.answers = solution.Answer(m.contribution().Questions)
		if m.named {
			m.withdrawSafety(members)
		}
	}
	r.order(members)

	var waiting []*member
	for _, m := range members {
		if m.named {
			waiting = m.addWithDependencies(waiting)
		}
	}
	for len(waiting) > 0 && ctx.Err() == nil {
		var wave units
		ready := slices.DeleteFunc(slices.Clone(waiting), func(m *member) bool { return !m.isReady() })
		for _, m := range ready {
			if m.settled = true; m.isChanged() {
				m.second = m.secondPass()
				r.needOutcome(m.second)
				wave = append(wave, m.second)
			}
		}
		r.work(ctx, wave.pending())
		waiting = slices.DeleteFunc(waiting, func(m *member) bool { return m.settled })
	}
}

// order says whose second pass each member sees: that of the packages whose functions it calls,
// and of those that its answers name. Where that would close a cycle, it sees their first.
func (r *run) order(members []*member) {
	byPath := map[string]*member{}
	for _, m := range members {
		byPath[m.plain.Path] = m
	}
	for _, u := range r.units {
		if u.summariser == nil && !u.IsTestVariant() && byPath[u.Path] == nil {
			byPath[u.Path] = &member{plain: u}
		}
	}
	for _, m := range members {
		for _, use := range m.contribution().Uses {
			m.follow(byPath[use.Package])
		}
		for _, path := range m.contribution().Wants {
			m.follow(byPath[path])
		}
	}
	for _, m := range members {
		for _, path := range m.answers.Packages() {
			if other := byPath[path]; other != m && other != nil {
				m.wired = append(m.wired, other)
				m.follow(other)
			}
		}
	}
}

func (m *member) follow(other *member) {
	if other != nil && !slices.Contains(m.after, other) && !slices.Contains(other.addWithDependencies(nil), m) {
		m.after = append(m.after, other)
	}
}

func (m *member) addWithDependencies(all []*member) []*member {
	if slices.Contains(all, m) {
		return all
	}
	for _, other := range m.after {
		all = other.addWithDependencies(all)
	}
	return append(all, m)
}

func (m *member) isReady() bool {
	return !slices.ContainsFunc(m.after, func(other *member) bool { return !other.settled })
}

func (m *member) isChanged() bool {
	return m.first == nil || !m.answers.IsEmpty() || slices.ContainsFunc(m.after, func(other *member) bool {
		if other.second == nil || other.second.outcome.Contribution == nil {
			return false
		}
		return other.first == nil || slices.ContainsFunc(m.contribution().Uses, func(use engine.Use) bool {
			_, isChanged := slices.BinarySearch(other.second.outcome.Contribution.Changed, use.Func)
			return isChanged && use.Package == other.plain.Path
		})
	})
}

// secondPass returns the unit that analyses m with its answers. They are a part of its key.
func (m *member) secondPass() *unit {
	u := &unit{Package: m.plain.Package, imports: m.plain.imports, digests: m.plain.digests, reports: m.named, linked: map[string]*unit{}}
	u.summariser, u.link = u, engine.Link{Follows: true, IsSecondPass: true, OnDemand: m.first == nil, Answers: m.answers}
	for _, other := range m.wired {
		u.linked[other.plain.Path] = other.first
	}
	for _, other := range m.after {
		if other.second != nil && other.second.outcome.Contribution != nil {
			u.linked[other.plain.Path] = other.second
		}
	}
	u.key = hashOf(func(w io.Writer) {
		fmt.Fprintf(w, "linked %x %v\n", m.plain.key, m.answers)
		for _, other := range slices.Concat(m.wired, m.after) {
			if seen := u.linked[other.plain.Path]; seen != nil && seen == other.second {
				fmt.Fprintf(w, "second %x\n", seen.key)
			} else if seen != nil {
				fmt.Fprintf(w, "first %x\n", other.plain.key)
			}
		}
	})
	return u
}
