package informercopy

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corelisters "k8s.io/client-go/listers/core/v1"

	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/informercopy/shipyard"
)

func pause(ferry *api.Ferry) { ferry.Spec.Paused = true }

func pauseAll(ferries []*api.Ferry) {
	for _, ferry := range ferries {
		pause(ferry)
	}
}

func pauseIfUnstaffed(ferry *api.Ferry) {
	if ferry.Spec.Crew == nil {
		pause(ferry)
	}
}

func helperWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	pause(ferry) // want informercopy/cache-write
}

func helperGetsACopy(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	pause(ferry.DeepCopy())
}

func helperTwoCallsDownWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	pauseIfUnstaffed(ferry) // want informercopy/cache-write
}

func copyRoute(from, to *api.Ferry) { to.Spec.Route = from.Spec.Route }

func helperWritesItsOtherArgument(lister listers.FerryNamespaceLister, draft *api.Ferry) {
	ferry, _ := lister.Get("dawn")
	copyRoute(ferry, draft)
	copyRoute(draft, ferry) // want informercopy/cache-write
}

func withRoute(ferry *api.Ferry, route string) *api.Ferry {
	ferry.Spec.Route = route
	return ferry
}

func helperOnlyLooksFunctional(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	return withRoute(ferry, "coastal") // want informercopy/cache-write
}

func lowerRamps(decks []api.Deck) {
	if len(decks) > 0 {
		lowerFirstRamp(decks)
	}
}

func lowerFirstRamp(decks []api.Deck) {
	lowerRamps(decks[1:])
	decks[0].Ramp.Lowered = true
}

func mutuallyRecursiveHelpersWrite(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	lowerRamps(ferry.Spec.Decks) // want informercopy/cache-write
}

func recordPhase(ferry *api.Ferry) {
	phase := "Failed"
	defer func() { ferry.Status.Phase = phase }()
	if ferry.Spec.Crew != nil {
		phase = "Ready"
	}
}

func helperWritesInDeferredClosure(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	recordPhase(ferry) // want informercopy/cache-write
}

func release[T metav1.Object](obj T) { obj.SetFinalizers(nil) }

func genericHelperWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	release(ferry) // want informercopy/cache-write
}

func findDeck(ferry *api.Ferry, name string) *api.Deck {
	for i := range ferry.Spec.Decks {
		if ferry.Spec.Decks[i].Name == name {
			return &ferry.Spec.Decks[i]
		}
	}
	return nil
}

func findDeckByValue(ferry *api.Ferry, name string) *api.Deck {
	for _, deck := range ferry.Spec.Decks {
		if deck.Name == name {
			return &deck
		}
	}
	return nil
}

func finderReturnsPointerIntoCache(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	findDeck(ferry, "upper").Name = "sun" // want informercopy/cache-write
}

func finderReturnsPointerToCopy(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	findDeckByValue(ferry, "upper").Name = "sun"
}

func helperInAnotherPackageWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	shipyard.Refit(ferry) // want informercopy/cache-write
}

func helperInAnotherPackageReads(lister listers.FerryNamespaceLister) bool {
	ferry, _ := lister.Get("dawn")
	return shipyard.NeedsRefit(ferry)
}

func helperTwoPackagesAwayWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	shipyard.Repaint(ferry) // want informercopy/cache-write
}

func helperKeepsObjectInStructAndWrites(lister corelisters.NodeLister) {
	node, _ := lister.Get("pier")
	shipyard.ClosePier(node) // want informercopy/cache-write
}

func helperWritesThroughInterfaceInClosure(lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return shipyard.Release(ferry) // want informercopy/cache-write
}
