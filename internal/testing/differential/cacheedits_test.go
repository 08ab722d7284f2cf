package differential

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aliaslint/aliaslint/internal/report/rewrite"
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
			edited := applyRightEdits(t, before)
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

// isRightHere accepts the safe edits, and those that assume only that no other read
// finds the change: in this world, each read returns an object of its own.
func isRightHere(f finding.Finding) bool {
	return len(f.Fix.Edits) > 0 ||
		strings.HasSuffix(f.Fix.Assumes, "does not expect the change in the cache") || strings.HasPrefix(f.Fix.Assumes, "that no reader of the cache")
}

// applyRightEdits returns how many findings of each program it has fixed.
func applyRightEdits(t *testing.T, trials []trial) map[string]int {
	t.Helper()
	edited := map[string]int{}
	for _, tr := range trials {
		right := slices.DeleteFunc(slices.Clone(tr.findings), func(f finding.Finding) bool { return !isRightHere(f) })
		digests := map[string][32]byte{}
		for _, f := range right {
			content, err := os.ReadFile(f.File)
			if err != nil {
				t.Fatal(err)
			}
			digests[f.File] = sha256.Sum256(content)
		}
		changes, _ := rewrite.Plan(right, digests, "")
		for _, change := range changes {
			if err := change.Apply(); err != nil {
				t.Fatal(err)
			}
			edited[tr.name] += len(change.Fixes)
		}
	}
	return edited
}
