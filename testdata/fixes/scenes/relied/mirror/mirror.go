// Package mirror copies ferries to a cluster that fills in no default.
package mirror

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func objectGoesToASecondClusterUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func mirror(ctx context.Context, harbor, shore client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := harbor.Get(ctx, key, ferry); err != nil {
		return err
	}
	return shore.Create(ctx, ferry)
}
