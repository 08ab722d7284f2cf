package differential

import (
	"slices"
	"testing"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

func TestFindingsAreTheWritesThatChangeTheCache(t *testing.T) {
	trials := writeModule(t, cachePrograms, cachePrograms.sample(straight, 200)).trials(t)
	requireFaults(t, trials, 50, probe.CacheWrite)
	for _, tr := range trials {
		tr.failOn(t, slices.Concat(tr.misses("informercopy"), tr.falseAlarms()))
	}
}

// The engine merges what branches and rounds leave behind, so it may report more than any run shows.
func TestCacheWritesInBranchesAndLoopsAreReported(t *testing.T) {
	trials := writeModule(t, cachePrograms, cachePrograms.sample(branching, 40)).trials(t)
	requireFaults(t, trials, 50, probe.CacheWrite)
	for _, tr := range trials {
		tr.failOn(t, tr.misses("informercopy"))
	}
}
