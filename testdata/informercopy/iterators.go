package informercopy

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func pairsFromBackward(lister listers.FerryLister) {
	fleet, _ := lister.List(labels.Everything())
	for berth, ferry := range slices.Backward(fleet) {
		ferry.Status.Trips = int32(berth) // want informercopy/cache-write
	}
}

func pairsFromAMap(lister listers.FerryNamespaceLister) {
	flagship, _ := lister.Get("flagship")
	for route, ferry := range maps.All(map[string]*api.Ferry{"north": flagship}) {
		ferry.Spec.Route = route // want informercopy/cache-write
	}
}

// limit: a loop that replaces each element by its own copy must do so in its own body.
func elementsCopiedInAnIteratorLoop(lister listers.FerryLister) {
	fleet, _ := lister.List(labels.Everything())
	for berth, ferry := range slices.Backward(fleet) {
		fleet[berth] = ferry.DeepCopy()
	}
	fleet[0].Spec.Route = "north"
}

func pulledFromAnIterator(lister listers.FerryLister) {
	fleet, _ := lister.List(labels.Everything())
	next, stop := iter.Pull2(slices.All(fleet))
	defer stop()
	if _, ferry, ok := next(); ok {
		ferry.Spec.Stops = nil // want informercopy/cache-write
	}
}

func firstThatIsSet(lister listers.FerryNamespaceLister, chartered *api.Ferry) {
	spare, _ := lister.Get("spare")
	cmp.Or(chartered, spare).Spec.Route = "north" // want informercopy/cache-write
}

func predicateThatWrites(lister listers.FerryLister) bool {
	fleet, _ := lister.List(labels.Everything())
	return slices.ContainsFunc(fleet, func(ferry *api.Ferry) bool {
		ferry.Spec.Capacity-- // want informercopy/cache-write
		return ferry.Spec.Capacity > 0
	})
}

func predicateThatReads(lister listers.FerryLister) bool {
	fleet, _ := lister.List(labels.Everything())
	return slices.ContainsFunc(fleet, func(ferry *api.Ferry) bool { return ferry.Spec.Capacity > 1 })
}

func readOnce(lister listers.FerryNamespaceLister) {
	flagship := sync.OnceValues(func() (*api.Ferry, error) { return lister.Get("flagship") })
	ferry, _ := flagship()
	ferry.Spec.Route = "north" // want informercopy/cache-write
}

// limit: a type test rules out the candidates that its own function knows.
func otherCaseOfATypeSwitch(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("flagship")
	for _, object := range []client.Object{&corev1.Secret{}, ferry} {
		if secret, ok := object.(*corev1.Secret); ok {
			secret.Data = nil
		}
	}
}

// limit: a flag in memory is only followed in the test that guards the copy.
func copiedAtTheFirstChange(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, _ := lister.Get("flagship")
	isOwn := false
	change := func() {
		if isOwn {
			return
		}
		ferry, isOwn = ferry.DeepCopy(), true
	}
	if ferry.Spec.Paused {
		change()
		ferry.Status.Phase = "Moored"
	}
	change()
	ferry.Status.Trips++
	return ferry
}
