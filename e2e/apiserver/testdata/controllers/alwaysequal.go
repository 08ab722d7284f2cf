package main

import (
	"context"
	"maps"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// alwaysEqual should move the ferry to the south pier, and spare the server a write if it is there.
type alwaysEqual struct{ client.Client }

func (r *alwaysEqual) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	old := ferry.Labels
	ferry.Labels["pier"] = "south"
	if maps.Equal(old, ferry.Labels) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, r.Update(ctx, ferry)
}
