package lostwrite

import (
	"testing"

	"fixtures/api"
)

// placement: lostwrite/test-suite
func decksOfAnEndToEndSuite(t *testing.T, ferry *api.Ferry) {
	for _, deck := range ferry.Spec.Decks {
		deck.Name = t.Name() // excused lostwrite/test-suite
	}
}
