package differential

import (
	"testing"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
)

func TestFindingsAreTheRequestsThatLoseChanges(t *testing.T) { testRequests(t, straight) }

func TestRequestsInBranchesAndLoops(t *testing.T) { testRequests(t, branching) }

func testRequests(t *testing.T, shape shape) {
	t.Helper()
	trials := writeModule(t, requestPrograms, requestPrograms.sample(shape, 100)).trials(t)
	t.Run("losses are reported", func(t *testing.T) {
		for _, kind := range []probe.Kind{probe.SameBase, probe.ShallowBase, probe.LateBase, probe.Swapped, probe.Erased} {
			requireFaults(t, trials, 3, kind)
		}
		for _, tr := range trials {
			tr.failOn(t, tr.misses("mergefrom", "writeback"))
		}
	})
	t.Run("sound programs get no finding", func(t *testing.T) {
		requireShare(t, trials, 20, "are sound", trial.isSound)
		for _, tr := range trials {
			if tr.isSound() {
				tr.failOn(t, tr.falseAlarms())
			}
		}
	})
}
