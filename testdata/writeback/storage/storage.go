// Package storage holds client calls that other fixtures reach across a
// package boundary. Nothing here is a bug by itself.
package storage

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

// Annotate sets one annotation with a patch.
func Annotate(ctx context.Context, c client.Client, ferry *api.Ferry, key, value string) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	metav1.SetMetaDataAnnotation(&ferry.ObjectMeta, key, value)
	return c.Patch(ctx, ferry, patch)
}

// SetPhase stores the status of ferry with a new phase.
func SetPhase(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) error {
	ferry.Status.Phase = phase
	return c.Status().Update(ctx, ferry)
}

// EnsureFinalizer updates obj if it lacks the finalizer.
func EnsureFinalizer(ctx context.Context, c client.Client, obj client.Object) error {
	if !controllerutil.AddFinalizer(obj, api.Finalizer) {
		return nil
	}
	return c.Update(ctx, obj)
}

// UpdateKeepingStatus updates ferry and leaves its pending status in place.
func UpdateKeepingStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	status := ferry.Status
	defer func() { ferry.Status = status }()
	return c.Update(ctx, ferry)
}

// Modify applies change to the latest version of ferry.
func Modify(ctx context.Context, c client.Client, ferry *api.Ferry, change func(*api.Ferry)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
			return err
		}
		change(ferry)
		return c.Update(ctx, ferry)
	})
}

// A Pilot steers ferries.
type Pilot interface {
	Board(ctx context.Context, ferry *api.Ferry) error
}

// An AnnotatingPilot leaves its name on the ferry.
type AnnotatingPilot struct{ Client client.Client }

// Board implements Pilot.
func (p AnnotatingPilot) Board(ctx context.Context, ferry *api.Ferry) error {
	return Annotate(ctx, p.Client, ferry, "pilot", "aboard")
}
