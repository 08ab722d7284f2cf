// Package relied has a reader that needs a default to be stored.
package relied

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func defaultIsReadByAnotherFunctionUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func hasRoom(ctx context.Context, c client.Client, key client.ObjectKey) bool {
	ferry := &api.Ferry{}
	return c.Get(ctx, key, ferry) == nil && ferry.Spec.Capacity > 0
}
