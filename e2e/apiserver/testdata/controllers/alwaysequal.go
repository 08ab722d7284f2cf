package main

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// alwaysEqual should mark the ferry as ready, and spare the server a write if it is.
type alwaysEqual struct{ client.Client }

func (r *alwaysEqual) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	old := ferry.Status
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{
		Type:   "Ready",
		Status: metav1.ConditionTrue,
		Reason: "Inspected",
	})
	if equality.Semantic.DeepEqual(old, ferry.Status) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}
