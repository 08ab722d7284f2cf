// Package staged holds the shape of a generated reconciler that copies the
// cached object in two places, with and without each copy.
package staged

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

// A resource reaches its status only through interface methods.
type resource interface {
	Default()
	GetStatus() *api.FerryStatus
}

func prepare(r resource) {
	r.Default()
	r.GetStatus().MarkReady()
}

// A Kind is the part of the reconciler that the user writes.
type Kind interface {
	ReconcileKind(ctx context.Context, ferry *api.Ferry) error
}

type reconciler struct {
	lister  listers.FerryLister
	ferries clientset.FerryInterface
	kind    Kind
}

func (r *reconciler) bothCopies(ctx context.Context, key types.NamespacedName) error {
	original, err := r.lister.Ferries(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	ferry := original.DeepCopy()
	prepare(ferry)
	if err := r.kind.ReconcileKind(ctx, ferry); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(original.Status, ferry.Status) {
		return nil
	}
	return r.storeStatus(ctx, original, ferry.Status)
}

func (r *reconciler) noCopyBeforePrepare(ctx context.Context, key types.NamespacedName) error {
	original, err := r.lister.Ferries(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	ferry := original
	prepare(ferry) // want informercopy/cache-write
	return r.kind.ReconcileKind(ctx, ferry)
}

func (r *reconciler) noCopyBeforeRetryClosure(ctx context.Context, key types.NamespacedName) error {
	original, err := r.lister.Ferries(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	ferry := original.DeepCopy()
	prepare(ferry)
	return r.storeStatusInPlace(ctx, original, ferry.Status) // want informercopy/cache-write
}

func (r *reconciler) storeStatus(ctx context.Context, stored *api.Ferry, status api.FerryStatus) error {
	stored = stored.DeepCopy()
	return withAttempts(func(attempt int) (err error) {
		if attempt > 0 {
			if stored, err = r.ferries.Get(ctx, stored.Name, metav1.GetOptions{}); err != nil {
				return err
			}
		}
		stored.Status = status
		_, err = r.ferries.UpdateStatus(ctx, stored, metav1.UpdateOptions{})
		return err
	})
}

func (r *reconciler) storeStatusInPlace(ctx context.Context, stored *api.Ferry, status api.FerryStatus) error {
	return withAttempts(func(attempt int) (err error) {
		if attempt > 0 {
			if stored, err = r.ferries.Get(ctx, stored.Name, metav1.GetOptions{}); err != nil {
				return err
			}
		}
		stored.Status = status
		_, err = r.ferries.UpdateStatus(ctx, stored, metav1.UpdateOptions{})
		return err
	})
}

func withAttempts(try func(attempt int) error) error {
	attempt := -1
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		attempt++
		return try(attempt)
	})
}
