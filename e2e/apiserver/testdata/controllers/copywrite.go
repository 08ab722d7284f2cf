package main

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// copyWrite should move the ferry to the south pier.
type copyWrite struct{ client.Client }

func (r *copyWrite) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &unstructured.Unstructured{}
	ferry.SetGroupVersionKind(schema.GroupVersionKind{Group: "harbor.example.com", Version: "v1", Kind: "Ferry"})
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	labels := ferry.GetLabels()
	labels["pier"] = "south"
	return reconcile.Result{}, r.Update(ctx, ferry)
}
