package main

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// droppedReply should pause the ferry and report it as held.
type droppedReply struct{ client.Client }

func (r *droppedReply) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	if err := r.Update(ctx, paused); err != nil {
		return reconcile.Result{}, err
	}
	ferry.Status.Phase = "Held"
	return reconcile.Result{}, r.Status().Update(ctx, ferry)
}
