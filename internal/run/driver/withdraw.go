package driver

import (
	"slices"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// withdrawSafety makes the edits of a package unsafe where the rest of its module has a part in their scene.
func (m *member) withdrawSafety(members []*member) {
	for i, f := range m.first.outcome.Findings {
		if len(f.Fix.Edits) == 0 {
			continue
		}
		if assumes := m.assumption(f.Exposure, members); assumes != "" {
			m.first.outcome.Findings[i].Fix = finding.Fix{Message: f.Fix.Message, UnsafeEdits: f.Fix.Edits, Assumes: assumes}
		}
	}
}

func (m *member) assumption(exposure finding.Exposure, members []*member) string {
	for _, other := range members {
		if other == m {
			continue
		}
		if slices.ContainsFunc(exposure.Names, func(name string) bool { return slices.Contains(other.contribution().Runs, name) }) {
			return "that its callers in " + other.plain.Path + " do not rely on what it does now"
		}
		if slices.ContainsFunc(exposure.Meddling, func(way string) bool { return slices.Contains(other.contribution().Meddles, way) }) && m.runsWith(other, members) {
			return "that the client or the lister in " + other.plain.Path + " passes each call on as it is"
		}
		// The commands of one module share their objects through the server.
		if exposure.Kind != "" && other.contribution().MayHold(exposure.Kind) && (m.runsWith(other, members) || m.isInCommand(members)) {
			return "that " + other.plain.Path + " does not need to find the values in the stored spec"
		}
	}
	return ""
}

// runsWith reports whether some package of the module holds both.
func (m *member) runsWith(other *member, members []*member) bool {
	return slices.ContainsFunc(members, func(program *member) bool { return program.holds(m) && program.holds(other) })
}

func (m *member) isInCommand(members []*member) bool {
	return slices.ContainsFunc(members, func(program *member) bool { return program.plain.IsCommand() && program.holds(m) })
}

// holds reports whether m is the other package, or imports it however indirectly.
func (m *member) holds(other *member) bool {
	seen := map[*unit]bool{}
	var leads func(*unit) bool
	leads = func(u *unit) bool {
		if seen[u] || !u.IsLocal() {
			return false
		}
		seen[u] = true
		return u == other.plain || slices.ContainsFunc(u.imports, leads)
	}
	return leads(m.plain)
}
