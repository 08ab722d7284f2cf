package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// staleRetry should pause the ferry, even if another writer gets in first.
type staleRetry struct{ client.Client }

func (r *staleRetry) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	if err := moveToSouthPier(ctx, r.Client, req); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Spec.Paused = true
		return r.Update(ctx, ferry)
	})
}

// moveToSouthPier is the other writer.
func moveToSouthPier(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &harbor.Ferry{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"pier":"south"}}}`)))
}
