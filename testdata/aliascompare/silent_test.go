package aliascompare

import (
	"maps"

	"fixtures/api"
)

// A test may well check that two values share their memory.
func comparisonInTestFile(ferry *api.Ferry) bool {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	return maps.Equal(old, ferry.Labels) // excused aliascompare/test
}
