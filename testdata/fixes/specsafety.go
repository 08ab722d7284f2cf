package fixes

import (
	"context"
	"crypto/rand"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func defaultedObjectIsReturnedUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (*api.Ferry, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return nil, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return ferry, c.Update(ctx, ferry)
}

func closureReadsTheDefaultOnFailureUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (seats int32, err error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	defer func() { seats = ferry.Spec.Capacity }()
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	return 0, nil
}

func defaultIsReadAfterAStatusUpdateUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	ferry.Status.Phase = "Boarding"
	if err := c.Status().Update(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func annotationMayBeAMarkerUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	ferry.Annotations["defaulted"] = "true"
	return c.Update(ctx, ferry)
}

func nameRoute(ferry *api.Ferry) {
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = rand.Text()
	}
}

func generatedValueMayBeMeantUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	nameRoute(ferry) // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func callerNeedsTheDefaultAfterAReplyUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (*api.Ferry, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return nil, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return nil, err
	}
	return ferry, nil
}

func startBoarding(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry, err := callerNeedsTheDefaultAfterAReplyUnsafe(ctx, c, req)
	if err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func releaseSeats(ctx context.Context, c client.Client, ferry *api.Ferry, release func(int32)) error {
	release(ferry.Spec.Capacity)
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func savingHelperReadsTheDefaultUnsafe(ctx context.Context, c client.Client, req reconcile.Request, release func(int32)) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	return releaseSeats(ctx, c, ferry, release)
}

func defaultIsReadAfterAGetNoEdit(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func fetchWithDefaults(ctx context.Context, c client.Client, req reconcile.Request) (*api.Ferry, error) {
	ferry := &api.Ferry{}
	err := c.Get(ctx, req.NamespacedName, ferry)
	ferry.Default()
	return ferry, err
}

func arrivesWithDefaultsUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry, err := fetchWithDefaults(ctx, c, req) // want specmutation/spec-saved
	if err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return retry.OnError(retry.DefaultRetry, apierrors.IsTimeout, func() error {
		return c.Update(ctx, ferry, &client.UpdateOptions{})
	})
}

func laterSaveFollowsAGetUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (bool, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return false, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return false, err
	}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return false, err
	}
	ferry.Labels["pier"] = "north"
	return ferry.Spec.Paused, c.Update(ctx, ferry)
}
