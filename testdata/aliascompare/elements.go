package aliascompare

import (
	"reflect"
	"slices"

	"fixtures/api"
)

func differInAnyOrder(a, b []string) bool {
	slices.Sort(a)
	slices.Sort(b)
	return !reflect.DeepEqual(a, b)
}

// placement: aliascompare/next-element
func elementIsTakenOverOnceItIsCompared(current, revised *api.FerrySpec) (isChanged bool) {
	for i := range current.Decks {
		if differInAnyOrder(current.Decks[i].Lanes, revised.Decks[i].Lanes) { // excused aliascompare/next-element
			current.Decks[i].Lanes = revised.Decks[i].Lanes
			isChanged = true
		}
	}
	return isChanged
}
