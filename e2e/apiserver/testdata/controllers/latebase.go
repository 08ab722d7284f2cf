package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// lateBase should pause the ferry.
type lateBase struct{ client.Client }

func (r *lateBase) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Spec.Paused = true
	base := ferry.DeepCopy()
	return reconcile.Result{}, r.Patch(ctx, ferry, client.MergeFrom(base))
}
