package fixes

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"fixtures/api"
	"fixtures/api/listers"
)

func listUsedAfterTheLoop(lister listers.FerryLister) []*api.Ferry {
	ferries, _ := lister.List(labels.Everything())
	for _, ferry := range ferries {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return ferries
}

func aliasTakenBeforeTheWrite(lister listers.FerryNamespaceLister, storm bool) string {
	ferry, _ := lister.Get("dawn")
	// The status is read at the end.
	status := &ferry.Status
	if storm {
		ferry.Status.Phase = "Held" // want informercopy/cache-write
	}
	return status.Phase
}

func copiedOnlyWhereItIsWritten(lister listers.FerryNamespaceLister) (*api.Ferry, error) {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return ferry, err
	}
	if ferry.Spec.Paused {
		return ferry, nil
	} else if ferry.Spec.Capacity == 0 {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return ferry, nil
}

func readOnEitherBranch(north, south listers.FerryNamespaceLister, isNorth bool) (ferry *api.Ferry, err error) {
	if isNorth {
		ferry, err = north.Get("dawn")
	} else {
		ferry, err = south.Get("dawn")
	}
	if err != nil {
		return nil, err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return ferry, nil
}

func callersObjectOrCachedOne(lister listers.FerryNamespaceLister, ferry *api.Ferry) {
	if ferry == nil {
		ferry, _ = lister.Get("dawn")
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
}

func handedOnUnderItsFirstName(next func(any)) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			if ferry, ok := obj.(*api.Ferry); ok {
				ferry.Default() // want informercopy/cache-write
			}
			next(obj)
		},
	}
}

func assertionNeedsAnImport(e event.CreateEvent) {
	e.Object.SetManagedFields(nil) // want informercopy/cache-write
}

func orGiven(lister listers.FerryNamespaceLister, given *api.Ferry) *api.Ferry {
	if ferry, err := lister.Get("dawn"); err == nil {
		return ferry
	}
	return given
}

func wrapperMayReturnTheCallersObjectNoEdit(lister listers.FerryNamespaceLister, given *api.Ferry) {
	ferry := orGiven(lister, given)
	ferry.Spec.Paused = true // want informercopy/cache-write
}

func pointerIsAKeyNoEdit(lister listers.FerryNamespaceLister, seen map[*api.Ferry]bool) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true // want informercopy/cache-write
	seen[ferry] = true
}

func originalOnlyInAMessage(store cache.Store) (problems []error) {
	for _, obj := range store.List() {
		ferry, ok := obj.(*api.Ferry)
		if !ok {
			problems = append(problems, fmt.Errorf("%T is no ferry", obj))
			continue
		}
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return problems
}

func pointersComparedFirst() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		UpdateFunc: func(oldObj, newObj any) {
			before, after := oldObj.(*api.Ferry), newObj.(*api.Ferry)
			if before == after {
				return
			}
			after.Default() // want informercopy/cache-write
		},
	}
}

func normalizeBoth(before, after metav1.Object) {
	before.SetManagedFields(nil)
	after.SetManagedFields(nil)
}

func bothObjectsOfAnEvent(e event.UpdateEvent) {
	normalizeBoth(e.ObjectOld, e.ObjectNew) // want informercopy/cache-write
}

func onArrival(pier string, obj any) {
	ferry, ok := obj.(*api.Ferry)
	if !ok {
		return
	}
	ferry.Spec.Route = pier
}

func handlerOnlyForwards(pier string) cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			onArrival(pier, obj) // want informercopy/cache-write
		},
	}
}

func pause(obj any) {
	if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
		obj = tombstone.Obj
	}
	if ferry, ok := obj.(*api.Ferry); ok {
		ferry.Spec.Paused = true
	}
}

func helperHasAnotherCallerNoEdit(own *api.Ferry) cache.ResourceEventHandler {
	pause(own)
	return cache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) {
			pause(obj) // want informercopy/cache-write
		},
	}
}

func reroute(obj any) {
	if ferry, ok := obj.(*api.Ferry); ok {
		ferry.Spec.Route = "coastal"
	}
}

func handlersShareAHelperUnsafe() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			reroute(obj) // want informercopy/cache-write
		},
		UpdateFunc: func(_, newObj any) {
			reroute(newObj) // want informercopy/cache-write
		},
	}
}

func earlierLoopOnlyReadsUnsafe(lister listers.FerryLister) (names []string) {
	ferries, _ := lister.List(labels.Everything())
	for _, listed := range ferries {
		names = append(names, fmt.Sprint(listed))
	}
	for _, ferry := range ferries {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return names
}
