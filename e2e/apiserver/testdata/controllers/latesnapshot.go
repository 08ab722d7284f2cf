package main

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// lateSnapshot should report the ferry as docked, if that is news.
type lateSnapshot struct{ client.Client }

func (r *lateSnapshot) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Status.Phase = "Docked"
	before := ferry.DeepCopy()
	if equality.Semantic.DeepEqual(before.Status, ferry.Status) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}
