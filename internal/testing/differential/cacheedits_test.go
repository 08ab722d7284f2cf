package differential

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// shownCachePrograms are short cache programs that end by showing their variables.
var shownCachePrograms = family{observer: cachePrograms.observer, header: cachePrograms.header, generate: func(p *program) {
	b := &cacheBody{block: block{program: p, pkg: ownPackage, exit: "return"}, scope: scope{Rand: p.random}, marked: true}
	b.declare(valueOf(objectType, "world.Cached()"))
	b.declare(valueOf(objectType, "%s", pick(b.Rand, []string{"world.New()", "world.Cached()", b.variables[0].code})))
	b.fill(4 + b.IntN(8))
	for _, variable := range b.variables {
		b.add("world.Show(%s)", variable.code)
	}
	p.function = fmt.Sprintf("func %s() {\n%s}\n", p.name, b.code)
}}

func TestCopiesSpareTheCacheAndChangeNothingElse(t *testing.T) {
	for name, shape := range map[string]shape{"straight": straight, "branching": branching} {
		t.Run(name, func(t *testing.T) {
			m := writeModule(t, shownCachePrograms, shownCachePrograms.sample(shape, 40))
			before := m.trials(t)
			edited := applyEdits(t, before, isRightHere)
			after := m.run(t)
			requireShare(t, before, 20, "are edited", func(tr trial) bool { return edited[tr.name] > 0 })
			for _, tr := range before {
				var problem string
				switch now := after[tr.name]; {
				case !slices.Equal(tr.Shown, now.Shown):
					problem = "shows something else"
				case edited[tr.name] > 0 && edited[tr.name] == len(tr.findings) && len(now.Faults) > 0:
					problem = "still changes the cache"
				default:
					continue
				}
				code, _ := os.ReadFile(tr.files[0])
				t.Errorf("after its edits, %s %s:\n%s", tr.name, problem, code)
			}
		})
	}
}

// isRightHere accepts the safe edits, and those that assume only that nothing outside the function's
// sight finds the change: in this world, each read returns an object of its own, nothing keeps it, and DeepCopy is right.
func isRightHere(f finding.Finding) bool {
	return assumesOnly(f, "no later read of the cache", "nothing, such as", "the call at", "DeepCopy")
}
