// Package listed reads the stored default from a lister.
package listed

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/listers"
)

func defaultIsReadFromACacheUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

type office struct{ lister listers.FerryNamespaceLister }

func (o *office) seats() int32 {
	ferry, _ := o.lister.Get("ada")
	return ferry.Spec.Capacity
}
