package fixes

import (
	"context"
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func seatsAreAddedToTheOldValueUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Capacity += 10
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func labelIsSetOnlyIfFreeUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if ferry.Labels["pier"] == "north" {
		return nil
	}
	patch := client.MergeFrom(ferry)
	ferry.Labels["pier"] = "south"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func lockOnOnePathUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, careful bool) error {
	var options []client.MergeFromOption
	if careful {
		options = append(options, client.MergeFromWithOptimisticLock{})
	}
	patch := client.MergeFromWithOptions(ferry, options...)
	ferry.Spec.Stops = []string{"Dover"}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func lockOnABorrowedVersionUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, version string) error {
	ferry.ResourceVersion = version
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Spec.Stops = []string{"Dover"}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func wholeStructIsReplacedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Schedule = api.Schedule{First: "06:00"}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func labelsAreAlsoEncodedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) ([]byte, error) {
	patch := client.MergeFrom(ferry)
	ferry.Labels["pier"] = "south"
	ferry.Labels["gate"] = "two"
	encoded, _ := json.Marshal(ferry.Labels)
	return encoded, c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func replyToAPlainPatchUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Held"
	if err := c.Patch(ctx, ferry, client.MergeFrom(base)); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}

func admittedFieldIsReadUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (bool, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return false, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return false, err
	}
	return ferry.Spec.Paused, nil
}

func finalizerIsNamedForADefaultUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer+ferry.Spec.Route)
	return c.Update(ctx, ferry)
}

func listGoesIntoAPatchUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	base := u.DeepCopy()
	u.SetName("dusk")
	finalizers := u.GetFinalizers()
	finalizers[0] = api.Finalizer // want lostwrite/copy-write
	return c.Patch(ctx, u, client.MergeFrom(base))
}
