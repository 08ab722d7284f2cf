package writeback

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func testOfFinalizersEndsWhenTheyChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		ferry.Status.Phase = "LaidUp"
		controllerutil.RemoveFinalizer(ferry, api.Finalizer)
		if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	if !controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}

func testOfFinalizersOutlastsAnotherWrite(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		ferry.Status.Phase = "LaidUp"
		ferry.Labels["pier"] = "north"
		if err := c.Update(ctx, ferry); err != nil { // want wrongsave/status-ignored
			return err
		}
	}
	if !controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}

func resume(ferry *api.Ferry) { ferry.Spec.Paused = false }

func testOfAFieldEndsWhenAHelperWritesIt(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if ferry.Spec.Paused {
		ferry.Status.Phase = "Boarding"
		resume(ferry)
		if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	if !ferry.Spec.Paused {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}
