package aliascompare

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fixtures/api"
)

// limit: a comparison of the user's own must read the entries itself.
func haveSameEntries(a, b map[string]string) bool {
	for key, value := range a {
		if other, ok := b[key]; !ok || other != value {
			return false
		}
	}
	return len(a) == len(b)
}

// limit: a comparison of the user's own must read the entries itself.
func haveSameStates(a, b []metav1.Condition) bool {
	for i, condition := range a {
		if condition.Status != b[i].Status {
			return false
		}
	}
	return true
}

func ownComparisonOfMaps(ferry *api.Ferry) bool {
	fares := withFare(ferry.Spec.Fares, "adult", "12")
	return haveSameEntries(ferry.Spec.Fares, fares) // want aliascompare/always-equal
}

func ownComparisonOfAClone(ferry *api.Ferry) bool {
	fares := withFare(maps.Clone(ferry.Spec.Fares), "adult", "12")
	return haveSameEntries(ferry.Spec.Fares, fares)
}

func ownComparisonOfLists(ferry *api.Ferry) bool {
	old := ferry.Status.Conditions
	ferry.Status.MarkReady()
	return haveSameStates(old, ferry.Status.Conditions) // want aliascompare/always-equal
}

type booking struct{ fares map[string]string }

// placement: aliascompare/lookup
func isBooked(bookings []booking, fares map[string]string) bool {
	for _, other := range bookings {
		if maps.Equal(other.fares, fares) {
			return true
		}
	}
	return false
}

func comparisonIsALookup(class string) bool {
	bookings := make([]booking, 1)
	fares := map[string]string{class: "12"}
	bookings[0].fares = fares
	return isBooked(bookings, fares) // excused aliascompare/lookup
}
