package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// specSaved should add its finalizer and publish the number of free seats. The
// default capacity is meant to stay in memory.
type specSaved struct{ client.Client }

func (r *specSaved) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	setDefaults(ferry)
	if controllerutil.AddFinalizer(ferry, harbor.Finalizer) {
		if err := r.Update(ctx, ferry); err != nil {
			return reconcile.Result{}, err
		}
	}
	ferry.Status.FreeSeats = ferry.Spec.Capacity
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}

func setDefaults(ferry *harbor.Ferry) {
	if ferry.Spec.Capacity == 0 {
		ferry.Spec.Capacity = harbor.DefaultCapacity
	}
}
