package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// cacheWrite should move the last departure of a timetable to 23:00.
type cacheWrite struct {
	lister corelisters.ConfigMapLister
	core   coreclient.ConfigMapsGetter
}

func (r *cacheWrite) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	timetable, err := r.lister.ConfigMaps(req.Namespace).Get(req.Name)
	if err != nil {
		return reconcile.Result{}, err
	}
	if timetable.Data["last"] == "23:00" {
		return reconcile.Result{}, nil
	}
	timetable.Data["last"] = "23:00"
	_, err = r.core.ConfigMaps(req.Namespace).Update(ctx, timetable, metav1.UpdateOptions{})
	return reconcile.Result{}, err
}
