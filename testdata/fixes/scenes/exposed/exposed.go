// Package exposed has scenes that are closed but for what package wired does.
package exposed

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

// RunByAnotherPackageUnsafe has a caller that only linking shows.
func RunByAnotherPackageUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

// A Pauser has its client from another package.
type Pauser struct{ Client client.Client }

// ClientIsWiredInUnsafe gets a client that only linking shows.
func (p *Pauser) ClientIsWiredInUnsafe(ctx context.Context, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return p.Client.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

// A Roster shares its lister with another package.
type Roster struct {
	Lister  listers.FerryNamespaceLister
	Ferries clientset.FerryInterface
}

// CacheIsReadElsewhereUnsafe has a change that package wired looks for.
func (r *Roster) CacheIsReadElsewhereUnsafe(ctx context.Context) error {
	ferry, err := r.Lister.Get("dawn")
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Ready" // want informercopy/cache-write
	_, err = r.Ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// A Step is run by another package, through an interface of a library.
type Step struct{ Client client.Client }

// Reconcile implements reconcile.ObjectReconciler.
func (s *Step) Reconcile(ctx context.Context, ferry *api.Ferry) (reconcile.Result, error) {
	return reconcile.Result{}, s.runAsAStepUnsafe(ctx, ferry)
}

func (s *Step) runAsAStepUnsafe(ctx context.Context, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := s.Client.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return s.Client.Status().Update(ctx, ferry)
}
