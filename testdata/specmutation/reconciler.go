package specmutation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

type reconciler struct {
	client.Client

	lister  listers.FerryLister
	ferries clientset.FerryInterface
}

// load reads the reconciler's own object.
func (r *reconciler) load(ctx context.Context, req reconcile.Request) (*api.Ferry, error) {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return nil, err
	}
	return ferry, nil
}

// saveFinalizer is a save that is meant for metadata.
func (r *reconciler) saveFinalizer(ctx context.Context, ferry *api.Ferry) error {
	if !controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return nil
	}
	return r.Update(ctx, ferry)
}
