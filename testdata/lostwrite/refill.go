package lostwrite

import (
	"fixtures/api"
	"fixtures/lostwrite/tuning"
)

func mapParameterReplacedWhenNilUnsafe(ferry *api.Ferry) {
	tuning.Put(ferry.Labels, "pier", "north") // want lostwrite/value-copy
}

// limit: a parameter that a closure captures is not seen to be replaced.
func putPier(labels map[string]string) { tuning.Put(labels, "pier", "north") }

func mapParameterReplacedTwoCallsDownUnsafe(ferry *api.Ferry) {
	putPier(ferry.Spec.Fares) // want lostwrite/value-copy
}

// limit: only the function that calls the helper counts for what is known of the field.
func mapIsMadeFirst(ferry *api.Ferry) {
	if ferry.Labels == nil {
		ferry.Labels = map[string]string{}
	}
	tuning.Put(ferry.Labels, "pier", "north") // excused lostwrite/not-nil
}

// limit: only the function that calls the helper counts for what is known of the field.
func mapIsTestedFirst(ferry *api.Ferry) {
	if ferry.Labels != nil {
		tuning.Put(ferry.Labels, "pier", "north")
	}
}

func helperReturnsTheMap(ferry *api.Ferry) {
	ferry.Labels = tuning.With(ferry.Labels, "pier", "north")
}

func mapOfNoAPIObject(tally map[string]string) { tuning.Put(tally, "pier", "north") }

// limit: a parameter that a closure captures is not seen to be replaced.
func refuel(engine *api.Engine) {
	if engine == nil {
		engine = &api.Engine{}
	}
	engine.Fuel = "diesel"
}

func pointerParameterReplacedWhenNilNoEdit(ferry *api.Ferry) {
	refuel(ferry.Spec.Engine) // want lostwrite/value-copy
}
