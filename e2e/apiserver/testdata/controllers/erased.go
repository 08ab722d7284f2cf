package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// erased should add its finalizer and report the ferry as docked.
type erased struct{ client.Client }

func (r *erased) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Status.Phase = "Docked"
	if controllerutil.AddFinalizer(ferry, harbor.Finalizer) {
		if err := r.Update(ctx, ferry); err != nil {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}
