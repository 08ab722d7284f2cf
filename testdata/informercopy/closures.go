package informercopy

import (
	"context"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/wait"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/util/retry"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
	"fixtures/informercopy/shipyard"
)

func readAndWriteInRetryClosure(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry, err := lister.Get("dawn")
		if err != nil {
			return err
		}
		ferry.Status.Phase = "Docked" // want informercopy/cache-write
		_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
		return err
	})
}

func capturedVariableAssignedInRetryClosure(lister listers.FerryNamespaceLister) (*api.Ferry, error) {
	var ferry *api.Ferry
	err := retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		if ferry, err = lister.Get("dawn"); err != nil {
			return err
		}
		ferry.Labels["pier"] = "north" // want informercopy/cache-write
		return nil
	})
	return ferry, err
}

func cachedObjectCapturedByRetryClosure(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Status.Phase = "Docked"                                      // want informercopy/cache-write
		_, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) // want stalesave/retry
		return err
	})
}

func copyCapturedByRetryClosure(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return err
	}
	ferry = ferry.DeepCopy()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Status.Phase = "Docked"
		_, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) // want stalesave/retry
		return err
	})
}

func cacheReadForTheNextAttempt(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	ferry := &api.Ferry{}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Status.Phase = "Docked" // want informercopy/cache-write
		_, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
		if err != nil {
			ferry, _ = lister.Get("dawn")
		}
		return err
	})
}

func cachedObjectEscapesFromPollClosure(ctx context.Context, lister listers.FerryNamespaceLister) error {
	var ferry *api.Ferry
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) {
		ferry, _ = lister.Get("dawn")
		return ferry != nil, nil
	})
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func helperCalledInBackoffClosure(lister corelisters.NodeLister) error {
	return wait.ExponentialBackoff(retry.DefaultBackoff, func() (bool, error) {
		node, err := lister.Get("pier")
		if err != nil {
			return false, err
		}
		shipyard.ClosePier(node) // want informercopy/cache-write
		return true, nil
	})
}

func writeInGoroutine(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	go func() {
		ferry.Status.Trips++ // want informercopy/cache-write
	}()
}

func closureGivenToUnknownFunction(lister listers.FerryNamespaceLister, schedule func(func())) {
	ferry, _ := lister.Get("dawn")
	schedule(func() {
		ferry.Status.Trips++ // want informercopy/cache-write
	})
}

func cachedObjectGivenToUnknownFunction(lister listers.FerryNamespaceLister, inspect func(*api.Ferry)) {
	ferry, _ := lister.Get("dawn")
	inspect(ferry)
}

func eachFerry(lister listers.FerryNamespaceLister, visit func(*api.Ferry)) {
	ferries, _ := lister.List(labels.Everything())
	for _, ferry := range ferries {
		visit(ferry)
	}
}

func callbackReceivesCachedObject(lister listers.FerryNamespaceLister) {
	eachFerry(lister, func(ferry *api.Ferry) {
		ferry.Spec.Paused = true // want informercopy/cache-write
	})
}

func callbackOnlyReads(lister listers.FerryNamespaceLister) (seats int32) {
	eachFerry(lister, func(ferry *api.Ferry) { seats += ferry.Spec.Capacity })
	return seats
}

// placement: a finding stands in a function that is handed to a helper
func functionValueWrites(lister listers.FerryNamespaceLister, storm bool) {
	ferry, _ := lister.Get("dawn")
	action := func(*api.Ferry) {}
	if storm {
		action = pause
	}
	action(ferry) // want informercopy/cache-write
}

func methodValueWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	markReady := ferry.Status.MarkReady
	markReady() // want informercopy/cache-write
}

func rangeOverFunction(lister listers.FerryNamespaceLister) {
	ferries, _ := lister.List(labels.Everything())
	for ferry := range slices.Values(ferries) {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
}

func pauseWhatItFinds(find func() *api.Ferry) { find().Spec.Paused = true }

// limit: the finding stands at the call that gives the function.
func helperWritesTheResultOfItsCallback(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	pauseWhatItFinds(ferry.DeepCopy)
	pauseWhatItFinds(func() *api.Ferry { return ferry }) // want informercopy/cache-write
}
