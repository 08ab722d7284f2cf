package fixes

import (
	"context"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func twoFieldsOfOnePartUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	ferry.Spec.Route = "coastal"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func workingValueBesideTheChangeUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, expanded string) (int, error) {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Route = expanded
	length := len(ferry.Spec.Route)
	ferry.Spec.Paused = true
	return length, c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func specBesideALabelUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, expanded string) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Route = expanded
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func defaultsBelowTheBaseUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Default()
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func baseAboveANilCheckUnsafe(ctx context.Context, c client.Client, object client.Object) error {
	patch := client.MergeFrom(object)
	if object == nil {
		return nil
	}
	object.GetLabels()["pier"] = "north"
	return c.Patch(ctx, object, patch) // want mergefrom/same-base
}

func isMissing(object client.Object) bool { return object == nil }

func baseAboveANilCheckInAHelperUnsafe(ctx context.Context, c client.Client, object client.Object) error {
	patch := client.MergeFrom(object)
	if isMissing(object) {
		return nil
	}
	object.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, object, patch) // want mergefrom/same-base
}

func wholeListWithoutALockUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func wholeListWithALockUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func listOfABuiltObjectNoEdit(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
}

func builtObjectWithALockUnsafe(ctx context.Context, c client.Client, name, version, route string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name, ResourceVersion: version}}
	ferry.Spec.Route = route
	return c.Patch(ctx, ferry, client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})) // want mergefrom/same-base
}

func attemptThatReadsAnewUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
			return err
		}
		ferry.Spec.Paused = true
		return c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
	})
}

func attemptOnTheSameObjectUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Spec.Paused = true
		return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
	})
}

func retriedByItsCallerUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
}

func tryThrice(ctx context.Context, c client.Client, ferry *api.Ferry) {
	for range 3 {
		if retriedByItsCallerUnsafe(ctx, c, ferry) == nil {
			return
		}
	}
}

func callerHasAChangeOfItsOwnUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips = 0
	return c.Status().Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func dockAndReset(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	return callerHasAChangeOfItsOwnUnsafe(ctx, c, ferry)
}

type board struct {
	mu    sync.Mutex
	ferry *api.Ferry
}

func (b *board) setPier(pier string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ferry.Labels["pier"] = pier
}

func (b *board) helperTakesTheLockUnsafe(ctx context.Context, c client.Client) error {
	b.setPier("north")
	return c.Patch(ctx, b.ferry, client.MergeFrom(b.ferry)) // want mergefrom/same-base
}

func (b *board) allUnderOneLockUnsafe(ctx context.Context, c client.Client) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ferry.Labels["pier"] = "north"
	return c.Patch(ctx, b.ferry, client.MergeFrom(b.ferry)) // want mergefrom/same-base
}

func olderCopyIsSavedLaterUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	report := ferry.DeepCopy()
	report.Status.Phase = "Held"
	ferry.Spec.Paused = true
	if err := c.Patch(ctx, ferry, client.MergeFrom(ferry)); err != nil { // want mergefrom/same-base stalesave/dropped-reply
		return err
	}
	return c.Status().Update(ctx, report)
}

func swappedLocalsSafe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	current := &api.Ferry{}
	if err := c.Get(ctx, key, current); err != nil {
		return err
	}
	paused := current.DeepCopy()
	paused.Spec.Paused = true
	return c.Patch(ctx, current, client.MergeFrom(paused)) // want mergefrom/swapped
}

func swappedAndReplyIsReadUnsafe(ctx context.Context, c client.Client, key client.ObjectKey) (string, error) {
	current := &api.Ferry{}
	if err := c.Get(ctx, key, current); err != nil {
		return "", err
	}
	paused := current.DeepCopy()
	paused.Spec.Paused = true
	err := c.Patch(ctx, current, client.MergeFrom(paused)) // want mergefrom/swapped
	return current.ResourceVersion, err
}

func sendUntilAccepted(ctx context.Context, c client.Client, ferry *api.Ferry, patch client.Patch) (err error) {
	for range 3 {
		if err = c.Patch(ctx, ferry, patch); err == nil {
			break
		}
	}
	return err
}

func helperSendsThePatchInALoopUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return sendUntilAccepted(ctx, c, ferry, patch) // want mergefrom/same-base
}

func laterPatchHasAnOlderBaseUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	original := ferry.DeepCopy()
	ferry.Spec.Paused = true
	if err := c.Patch(ctx, ferry, client.MergeFrom(ferry)); err != nil { // want mergefrom/same-base
		return err
	}
	ferry.Status.Phase = "Held"
	return c.Status().Patch(ctx, ferry, client.MergeFrom(original))
}
