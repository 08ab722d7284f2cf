package specmutation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func (r *reconciler) defaultsSavedInTestFile(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default()
	return r.saveFinalizer(ctx, ferry)
}
