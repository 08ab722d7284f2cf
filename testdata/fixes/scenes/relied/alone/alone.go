// Package alone has other functions, none of which needs the stored default.
package alone

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func defaultHasNoOtherReaderSafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func seats(ctx context.Context, c client.Client, key client.ObjectKey) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return 0, err
	}
	ferry.Default()
	return ferry.Spec.Capacity, nil
}

func isPaused(ferry *api.Ferry) bool { return ferry.Spec.Paused }
