package fixes

import (
	"context"
	"log"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func failureIsOnlyLoggedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		log.Print(err)
	}
	return c.Status().Update(ctx, ferry)
}

func versionIsBorrowedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, latest string) error {
	ferry.Status.Phase = "Docked"
	ferry.ResourceVersion = latest
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func serversValueIsTestedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	if ferry.Status.Phase != "Docked" {
		log.Print("arriving")
	}
	return c.Status().Update(ctx, ferry)
}

func incrementAboveAGetUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	// One more crossing.
	ferry.Status.Trips++
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func conditionalIncrementAboveAGetNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry, crossed bool) error {
	if crossed {
		ferry.Status.Trips++
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func conflictIsIgnoredUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil && !apierrors.IsConflict(err) { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func mutateGuardsExistingObjectsNoEdit(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: api.FerrySpec{Capacity: 100}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, ferry, func() error { // want writeback/create-or-update
		if !ferry.CreationTimestamp.IsZero() {
			return nil
		}
		controllerutil.AddFinalizer(ferry, api.Finalizer)
		return nil
	})
	return err
}

func mutateIsNilUnsafe(ctx context.Context, c client.Client, name, route string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: api.FerrySpec{Route: route}}
	_, err := controllerutil.CreateOrPatch(ctx, c, ferry, nil) // want writeback/create-or-update
	return err
}

func restoredChangeIsPatchedTwiceUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	if err := c.Status().Patch(ctx, ferry, client.MergeFrom(base)); err != nil {
		return err
	}
	ferry.Status.Trips++
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}
