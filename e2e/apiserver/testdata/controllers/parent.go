package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// sharedParent should sell a ticket for the south pier, and add its finalizer to the ferry.
type sharedParent struct{ client.Client }

func (r *sharedParent) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	ticket := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: "ticket", Labels: ferry.Labels}}
	ticket.Labels["pier"] = "south"
	if err := r.Create(ctx, ticket); err != nil {
		return reconcile.Result{}, err
	}
	controllerutil.AddFinalizer(ferry, harbor.Finalizer)
	return reconcile.Result{}, r.Update(ctx, ferry)
}
