package baseline

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// A matching pairs findings with the entries of a baseline.
type matching struct {
	findings []finding.Finding
	found    []entry  // for each finding
	partners []*entry // likewise; nil if it has none
	left     []entry  // of the baseline; each counts what it can still accept
}

func (b Baseline) match(findings []finding.Finding) *matching {
	m := &matching{findings: findings, found: entriesOf(findings), partners: make([]*entry, len(findings)), left: slices.Clone(b.entries)}
	m.pairClosestFirst(func(id identity) identity { return id }, func(_, _ entry) bool { return true })
	return m
}

// pairClosestFirst keeps a finding from taking the entry that another fits better.
func (m *matching) pairClosestFirst(key func(identity) identity, fits func(accepted, found entry) bool) {
	m.pair(key, func(accepted, found entry) bool { return sameWrites(accepted, found) && fits(accepted, found) })
	m.pair(key, func(accepted, found entry) bool { return noNewWrites(accepted, found) && fits(accepted, found) })
	m.pair(key, fits)
}

// pair gives each finding without a partner the first entry that has its key and fits.
func (m *matching) pair(key func(identity) identity, fits func(accepted, found entry) bool) {
	byKey := map[identity][]*entry{}
	for i, e := range m.left {
		byKey[key(e.identity)] = append(byKey[key(e.identity)], &m.left[i])
	}
	for i, found := range m.found {
		for _, accepted := range byKey[key(found.identity)] {
			if m.partners[i] == nil && accepted.Count > 0 && fits(*accepted, found) {
				m.partners[i] = accepted
				accepted.Count--
			}
		}
	}
}

func sameWrites(accepted, found entry) bool {
	return accepted.Writes != nil && slices.Equal(accepted.Writes, found.Writes)
}

func noNewWrites(accepted, found entry) bool {
	return !slices.ContainsFunc(found.Writes, func(field string) bool { return !accepted.accepts(field) })
}

func (m *matching) verdicts() []Verdict {
	verdicts := make([]Verdict, len(m.findings))
	for i, accepted := range m.partners {
		if accepted != nil {
			added := slices.DeleteFunc(slices.Clone(m.findings[i].Writes), func(w finding.Write) bool { return accepted.accepts(w.Field) })
			verdicts[i] = Verdict{Accepted: len(added) == 0, NewWrites: added}
		}
	}
	return verdicts
}

func (m *matching) leftOutside(scope Scope) []entry {
	return slices.DeleteFunc(slices.Clone(m.left), func(e entry) bool { return e.Count == 0 || scope(e.File, e.Rule, e.Check) })
}
