package stalesave

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
	"fixtures/stalesave/saving"
)

func attemptNeverReadsUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Status.MarkReady()
		return c.Status().Update(ctx, ferry) // want stalesave/retry
	})
}

func attemptReadsFirst(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := saving.Refresh(ctx, c, ferry); err != nil {
			return err
		}
		ferry.Status.MarkReady()
		return c.Status().Update(ctx, ferry) // excused stalesave/read-again
	})
}

func changeComesBeforeTheRetryNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(ctx, ferry) // want stalesave/retry
	})
}

func attemptReadsIntoAnotherVariableNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest := &api.Ferry{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), latest); err != nil {
			return err
		}
		latest.Spec.Paused = true
		return c.Update(ctx, ferry) // want stalesave/retry
	})
}

func retryInAWrapperUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return saving.Persistently(func() error {
		ferry.Spec.Paused = true
		return c.Update(ctx, ferry) // want stalesave/retry
	})
}

func helperSavesACopyOfTheOldObjectNoEdit(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return saving.Status(ctx, ferries, ferry, func(latest *api.Ferry) { latest.Status.Trips++ }) // want stalesave/retry
	})
}

// limit: the predicate of OnError must test for a conflict itself.
func retryOnChosenErrorsUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	isPassing := func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsTimeout(err) }
	return retry.OnError(retry.DefaultRetry, isPassing, func() error {
		ferry.Spec.Paused = true
		return c.Update(ctx, ferry) // want stalesave/retry
	})
}

func retryOnAllButConflicts(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.OnError(retry.DefaultRetry, func(err error) bool { return !apierrors.IsConflict(err) }, func() error {
		return c.Update(ctx, ferry)
	})
}

func readFromAListerInEachAttempt(ctx context.Context, lister listers.FerryNamespaceLister, ferries clientset.FerryInterface) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry, err := lister.Get("dawn")
		if err != nil {
			return err
		}
		return saving.Status(ctx, ferries, ferry, func(latest *api.Ferry) { latest.Status.Trips++ })
	})
}

func saveFirstAndReadAfterAFailure(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Spec.Paused = true
		_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
		if err != nil {
			ferry, _ = ferries.Get(ctx, "dawn", metav1.GetOptions{})
		}
		return err
	})
}

func newVersionIsCopiedOntoTheObject(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := ferries.Get(ctx, ferry.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		ferry.SetResourceVersion(latest.ResourceVersion)
		_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
		return err
	})
}

func upsertReadsByItself(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error {
			ferry.Spec.Paused = true
			return nil
		})
		return err
	})
}

func patchWithoutALock(ctx context.Context, c client.Client, before, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.Patch(ctx, ferry, client.MergeFrom(before)) })
}

func lockedPatchOnAnOldBaseNoEdit(ctx context.Context, c client.Client, before, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Patch(ctx, ferry, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})) // want stalesave/retry
	})
}

func readMayBeInASuppliedFunction(ctx context.Context, c client.Client, ferry *api.Ferry, refresh func()) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		refresh()
		return c.Update(ctx, ferry) // excused stalesave/supplied-call
	})
}

func objectIsBuiltWithoutAVersion(ctx context.Context, c client.Client) error {
	notice := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "notice"}}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		return c.Update(ctx, notice) // excused stalesave/no-version
	})
}

// placement: stalesave/no-version
func objectIsCreatedOrElseUpdated(ctx context.Context, ferries clientset.FerryInterface, desired *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if _, err := ferries.Create(ctx, desired, metav1.CreateOptions{}); !apierrors.IsAlreadyExists(err) {
			return err
		}
		_, err := ferries.Update(ctx, desired, metav1.UpdateOptions{}) // excused stalesave/no-version
		return err
	})
}

func versionIsSetByAnotherName(ctx context.Context, c client.Client, object client.Object, latest func() string) error {
	metadata, version := object, latest()
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		metadata.SetResourceVersion(version)
		return c.Status().Update(ctx, object) // excused stalesave/read-again
	})
}
