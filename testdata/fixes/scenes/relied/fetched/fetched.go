// Package fetched hands a stored ferry to callers out of sight.
package fetched

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func objectIsReturnedAsStoredUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

// Fetch returns a ferry as the server has it.
func Fetch(ctx context.Context, c client.Client, key client.ObjectKey) (*api.Ferry, error) {
	ferry := &api.Ferry{}
	return ferry, c.Get(ctx, key, ferry)
}
