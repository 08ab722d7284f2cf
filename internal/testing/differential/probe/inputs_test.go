package probe

import (
	"slices"
	"testing"
)

func TestExploreTakesEachPathOnce(t *testing.T) {
	var paths []string
	program := func() {
		taken := ""
		for range Choose(3) {
			taken += []string{"n", "y"}[Choose(2)]
		}
		paths = append(paths, taken)
	}
	want := []string{"", "n", "nn", "ny", "y", "yn", "yy"}

	exhaustive := Explore(len(want), program)
	if slices.Sort(paths); !exhaustive || !slices.Equal(paths, want) {
		t.Errorf("took %q, exhaustive: %t; want %q", paths, exhaustive, want)
	}
	if Explore(len(want)-1, program) {
		t.Error("too few runs count as exhaustive")
	}
}
