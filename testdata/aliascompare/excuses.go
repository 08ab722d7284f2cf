package aliascompare

import (
	"maps"
	"reflect"

	"fixtures/api"
)

func oldPointerField(ferry *api.Ferry, phase string) bool {
	old := ferry
	ferry.Status.Phase = phase
	return old.Status.Phase == ferry.Status.Phase // want aliascompare/always-equal
}

func oldFieldReadBeforeTheChange(ferry *api.Ferry, phase string) bool {
	old := ferry.Status.Phase
	ferry.Status.Phase = phase
	return old == ferry.Status.Phase
}

func relabel(ferry *api.Ferry) bool {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	return maps.Equal(old, ferry.Labels) // want aliascompare/always-equal
}

func helperHasTheFinding(ferry *api.Ferry) bool {
	return relabel(ferry) // excused aliascompare/judged-in-helper
}

func changeComesBeforeTheCopy(ferry *api.Ferry) bool {
	ferry.Spec.Fares["adult"] = "12"
	old := *ferry
	ferry.Spec.Paused = true
	return reflect.DeepEqual(&old, ferry) // excused aliascompare/changed-before
}

func twoDecksOfOneFerry(ferry *api.Ferry, i, j int) bool {
	ferry.Spec.Decks[i].Name = "upper"
	return ferry.Spec.Decks[i].Name == ferry.Spec.Decks[j].Name // excused aliascompare/list-elements
}

func sidesShareOnSomePathsOnly(first, second *api.Ferry, swap func() int) bool {
	a, b := first, second
	if swap() > 0 {
		a, b = second, first
	}
	first.Status.Phase = "Docked"
	return reflect.DeepEqual(a, b) // excused aliascompare/may-share
}
