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

// createOrUpdate should keep the ferry's route in a ConfigMap of the same name.
type createOrUpdate struct{ client.Client }

func (r *createOrUpdate) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	sign := &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{Namespace: ferry.Namespace, Name: ferry.Name},
		Data:       map[string]string{"route": ferry.Spec.Route},
	}
	_, err := controllerutil.CreateOrUpdate(ctx, r.Client, sign, func() error {
		return nil
	})
	return reconcile.Result{}, err
}
