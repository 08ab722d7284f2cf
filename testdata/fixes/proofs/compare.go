package proofs

import (
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"

	"fixtures/api"
)

func oldMapIsClonedSafe(ferry *api.Ferry, fare string) bool {
	old := ferry.Spec.Fares
	ferry.Spec.Fares["adult"] = fare
	return maps.Equal(old, ferry.Spec.Fares) // want aliascompare/always-equal
}

func oldSideIsKeptSafe(ferry *api.Ferry, fare string) bool {
	desired := ferry.Spec
	desired.Fares["adult"] = fare
	return equality.Semantic.DeepEqual(ferry.Spec, desired) // want aliascompare/always-equal
}

func oldMapIsAlsoReturnedSafe(ferry *api.Ferry) (map[string]string, bool) {
	old := ferry.Spec.Fares
	ferry.Spec.Fares["adult"] = "9"
	return old, maps.Equal(old, ferry.Spec.Fares) // want aliascompare/always-equal
}

func comparisonEndsALoopUnsafe(ferry *api.Ferry) {
	for {
		old := ferry.Spec.Fares
		ferry.Spec.Fares["adult"] += "0"
		if maps.Equal(old, ferry.Spec.Fares) { // want aliascompare/always-equal
			return
		}
	}
}

func loopOnlyCountsUnsafe(ferries []*api.Ferry) (changed int) {
	for i := 0; i < len(ferries); i++ {
		ferry := ferries[i]
		old := *ferry
		ferry.Spec.Fares["adult"] = "9"
		if !reflect.DeepEqual(old, *ferry) { // want aliascompare/always-equal
			changed++
		}
	}
	return changed
}
