package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// swapped should raise the ferry's capacity to 80.
type swapped struct{ client.Client }

func (r *swapped) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	enlarged := ferry.DeepCopy()
	enlarged.Spec.Capacity = 80
	return reconcile.Result{}, r.Patch(ctx, ferry, client.MergeFrom(enlarged))
}
