package aliascompare

import (
	"encoding/json"
	"reflect"

	"fixtures/api"
)

func decodedComparedWithAnEarlierRound(decoder *json.Decoder) bool {
	seen := map[string]*api.Ferry{}
	for decoder.More() {
		ferry := new(api.Ferry)
		if decoder.Decode(ferry) != nil {
			return false
		}
		if old, found := seen[ferry.Name]; found && !reflect.DeepEqual(ferry, old) {
			return false
		}
		seen[ferry.Name] = ferry
	}
	return true
}

func copyComparedWithThePreviousRound(template *api.Ferry, piers []string) (changes int) {
	var previous *api.Ferry
	for _, pier := range piers {
		ferry := template.DeepCopy()
		ferry.Labels["pier"] = pier
		if !reflect.DeepEqual(previous, ferry) { // excused aliascompare/other-round
			changes++
		}
		previous = ferry
	}
	return changes
}

func copyComparedWithItselfInEachRound(template *api.Ferry, piers []string) (changes int) {
	for _, pier := range piers {
		ferry := template.DeepCopy()
		old := *ferry
		ferry.Labels["pier"] = pier
		if !reflect.DeepEqual(old, *ferry) { // want aliascompare/always-equal
			changes++
		}
	}
	return changes
}
