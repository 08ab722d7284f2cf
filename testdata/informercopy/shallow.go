package informercopy

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func structCopyWithTopLevelStores(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	ferry.Spec.Paused = true
	ferry.Spec.Schedule.Last = "23:00"
	ferry.Spec.Engine = nil
	ferry.SetLabels(nil)
	return &ferry
}

func structCopyWithMapWrite(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	ferry.Labels["pier"] = "north" // want informercopy/cache-write
	return &ferry
}

func structCopyWithOneMapReplaced(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	ferry.Labels = map[string]string{}
	ferry.Labels["pier"] = "north"
	ferry.Annotations["hold"] = "true" // want informercopy/cache-write
	return &ferry
}

func structCopyWithSliceReplaced(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	ferry.Status.Conditions = slices.Clone(cached.Status.Conditions)
	ferry.Status.MarkReady()
	return &ferry
}

func structCopyWithMapReplacedOnlyIfNil(lister listers.FerryNamespaceLister) *api.Ferry {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	if ferry.Labels == nil {
		ferry.Labels = map[string]string{}
	}
	ferry.Labels["pier"] = "north" // want informercopy/cache-write
	return &ferry
}

func rangeValueWithTopLevelStore(lister listers.FerryNamespaceLister) (decks []api.Deck) {
	ferry, _ := lister.Get("dawn")
	for _, deck := range ferry.Spec.Decks {
		deck.Name = strings.ToLower(deck.Name)
		decks = append(decks, deck)
	}
	return decks
}

func rangeValueWithPointeeStore(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	for _, deck := range ferry.Spec.Decks {
		deck.Ramp.Lowered = true // want informercopy/cache-write
	}
}

func clonedSliceIsOneLevelDeep(lister listers.FerryNamespaceLister) []api.Deck {
	ferry, _ := lister.Get("dawn")
	decks := slices.Clone(ferry.Spec.Decks)
	decks[0].Name = "upper"
	decks[0].Lanes[0] = "trucks" // want informercopy/cache-write
	return decks
}

func elementsAppendedByValue(lister corelisters.PodNamespaceLister) {
	pod, _ := lister.Get("crew")
	var statuses []corev1.ContainerStatus
	statuses = append(statuses, pod.Status.ContainerStatuses...)
	for i := range statuses {
		statuses[i].Ready = false
		statuses[i].State.Terminated.Message = "" // want informercopy/cache-write
	}
}

func newObjectThatOnlyBorrows(lister listers.FerryNamespaceLister) *corev1.ConfigMap {
	ferry, _ := lister.Get("dawn")
	fares := &corev1.ConfigMap{Data: ferry.Spec.Fares}
	fares.Labels = ferry.Labels
	fares.Name = ferry.Name + "-fares"
	fares.Annotations = map[string]string{}
	fares.Annotations["route"] = ferry.Spec.Route
	return fares
}

func newObjectThatBorrowsIsCreated(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return c.Create(ctx, &corev1.ConfigMap{ObjectMeta: ferry.Spec.Template, Data: ferry.Spec.Fares})
}

func newCrewPod(ferry *api.Ferry) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: ferry.Spec.Template}
	pod.Labels["ferry"] = ferry.Name
	return pod
}

func constructorWritesThroughBorrowedMetadata(lister listers.FerryNamespaceLister) *corev1.Pod {
	ferry, _ := lister.Get("dawn")
	return newCrewPod(ferry) // want informercopy/cache-write
}

func departure(spec api.FerrySpec) string {
	if spec.Schedule.First == "" {
		spec.Schedule.First = "06:00"
	}
	return spec.Schedule.First
}

func byValueParameterWithTopLevelStore(lister listers.FerryNamespaceLister) string {
	ferry, _ := lister.Get("dawn")
	return departure(ferry.Spec)
}
