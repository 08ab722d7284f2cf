package informercopy

import (
	"fixtures/api"
	"fixtures/api/listers"
)

func noteIfLeaving(ferry *api.Ferry) {
	if ferry.DeletionTimestamp != nil {
		ferry.Status.Phase = "Leaving"
	}
}

func deletionOfOneObjectSaysNothingOfAnother(lister listers.FerryNamespaceLister, live *api.Ferry) {
	sister, _ := lister.Get("dusk")
	if live.DeletionTimestamp.IsZero() {
		noteIfLeaving(sister) // want informercopy/cache-write
	}
}

func helperWritesOnlyWhatTheCallerHasRuledOut(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	if ferry.DeletionTimestamp.IsZero() {
		noteIfLeaving(ferry)
	}
}

func copyIfLoaded(ferry *api.Ferry, cars int32) *api.Ferry {
	if cars <= 0 {
		return ferry
	}
	return ferry.DeepCopy()
}

func load(ferry *api.Ferry, cars int32) {
	if cars >= 1 {
		ferry.Spec.Capacity -= cars
	}
}

func twoHelpersTestOneNumber(lister listers.FerryNamespaceLister, cars int32) {
	ferry, _ := lister.Get("dawn")
	ferry = copyIfLoaded(ferry, cars)
	load(ferry, cars)
}

func twoHelpersTestTwoNumbers(lister listers.FerryNamespaceLister, cars, vans int32) {
	ferry, _ := lister.Get("dawn")
	ferry = copyIfLoaded(ferry, cars)
	load(ferry, vans) // want informercopy/cache-write
}

func constantTurnsTheWriteOff(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	load(ferry, 0)
}
