package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// valueCopy should turn the Ready condition true.
type valueCopy struct{ client.Client }

func (r *valueCopy) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	for _, condition := range ferry.Status.Conditions {
		if condition.Type == "Ready" {
			condition.Status = metav1.ConditionTrue
		}
	}
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}
