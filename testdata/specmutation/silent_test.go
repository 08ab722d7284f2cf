package specmutation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func (r *reconciler) defaultsSavedInTestFile(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default()
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) defaultWrittenInTestFile(ctx context.Context, req reconcile.Request) error {
	var ferry api.Ferry
	if err := r.Get(ctx, req.NamespacedName, &ferry); err != nil {
		return err
	}
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = "coastal" // excused specmutation/test
	}
	ferry.Labels["active"] = "true"
	return r.Update(ctx, &ferry)
}
