package main

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var defaultNotices = map[string]string{"harbor": "open"}

// sharedGlobal should give each of two ferries a board with the harbor's notices and its own.
type sharedGlobal struct{ client.Client }

func (r *sharedGlobal) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	if err := r.Create(ctx, boardOf(req.Namespace, "dusk")); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, r.Update(ctx, boardOf(req.Namespace, req.Name))
}

func boardOf(namespace, ferry string) *corev1.ConfigMap {
	board := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: ferry}, Data: defaultNotices}
	board.Data[ferry] = "sails"
	return board
}
