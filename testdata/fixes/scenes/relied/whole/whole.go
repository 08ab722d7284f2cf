// Package whole copies the stored spec as a struct.
package whole

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func specIsCopiedAsAWholeUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

func specOf(ferry *api.Ferry) api.FerrySpec { return ferry.Spec }
