package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// statusIgnored should report the ferry as docked.
type statusIgnored struct{ client.Client }

func (r *statusIgnored) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Status.Phase = "Docked"
	return reconcile.Result{}, r.Update(ctx, ferry)
}
