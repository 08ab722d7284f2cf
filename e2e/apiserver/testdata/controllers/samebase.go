package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// sameBase should pause the ferry.
type sameBase struct{ client.Client }

func (r *sameBase) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Spec.Paused = true
	return reconcile.Result{}, r.Patch(ctx, ferry, client.MergeFrom(ferry))
}
