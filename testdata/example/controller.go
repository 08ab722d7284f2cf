// Package example is a small controller with three bugs. It compiles, passes
// go vet, and gets no error from the API server.
package example

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

// A Reconciler keeps each Ferry's status up to date.
type Reconciler struct {
	client.Client
}

// Reconcile docks a ferry, or holds it in port if it belongs to the yard.
func (r *Reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if req.Namespace == "yard" {
		return reconcile.Result{}, r.hold(ctx, ferry)
	}
	return reconcile.Result{}, r.dock(ctx, ferry)
}

func (r *Reconciler) hold(ctx context.Context, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Status.Phase = "Held"
	return r.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func (r *Reconciler) dock(ctx context.Context, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if err := r.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	return r.Status().Update(ctx, ferry)
}

// A Roster records which ferries have a crew on duty.
type Roster struct {
	Client clientset.FerryInterface
}

// Staff marks the named ferry as ready to sail.
func (r *Roster) Staff(ctx context.Context, lister listers.FerryLister, namespace, name string) error {
	ferry, err := lister.Ferries(namespace).Get(name)
	if err != nil {
		return err
	}
	markReady(ferry) // want informercopy/cache-write
	_, err = r.Client.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func markReady(ferry *api.Ferry) {
	ferry.Status.Phase = "Ready"
}
