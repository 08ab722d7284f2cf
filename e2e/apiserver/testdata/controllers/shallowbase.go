package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// shallowBase should pause the ferry and move it to the south pier.
type shallowBase struct{ client.Client }

func (r *shallowBase) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	base := *ferry
	ferry.Spec.Paused = true
	ferry.Labels["pier"] = "south"
	return reconcile.Result{}, r.Patch(ctx, ferry, client.MergeFrom(&base))
}
