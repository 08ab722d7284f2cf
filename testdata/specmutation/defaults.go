package specmutation

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func (r *reconciler) defaultsSavedWithFinalizer(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) defaultsAppliedAfterFinalizer(ctx context.Context, req reconcile.Request) (int32, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	if err := r.saveFinalizer(ctx, ferry); err != nil {
		return 0, err
	}
	ferry.Default()
	return ferry.Spec.Capacity, nil
}

func (r *reconciler) defaultWrittenInlineSavedWithLabel(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.Spec.Fares == nil {
		ferry.Spec.Fares = map[string]string{} // want specmutation/spec-saved
	}
	ferry.Labels["active"] = "true"
	return r.Update(ctx, ferry)
}

func (r *reconciler) schemeDefaultsSavedWithOwner(ctx context.Context, req reconcile.Request, owner client.Object) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	r.Scheme().Default(ferry) // want specmutation/spec-saved
	if err := controllerutil.SetOwnerReference(owner, ferry, r.Scheme()); err != nil {
		return err
	}
	return r.Update(ctx, ferry)
}

func validate(ferry *api.Ferry) error {
	if ferry.Spec.Schedule.First == "" {
		ferry.Spec.Schedule.First = "06:00"
	}
	if ferry.Spec.Capacity < 0 {
		return errors.New("negative capacity")
	}
	return nil
}

func (r *reconciler) validatorDefaultsSavedOnDeletion(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := validate(ferry); err != nil { // want specmutation/spec-saved
		return err
	}
	if ferry.DeletionTimestamp == nil {
		return nil
	}
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return r.Update(ctx, ferry)
}

func (r *reconciler) loadWithDefaults(ctx context.Context, req reconcile.Request) (*api.Ferry, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return nil, err
	}
	ferry.Default()
	return ferry, nil
}

func (r *reconciler) helperReturnsDefaultedObjectSavedInRetry(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.loadWithDefaults(ctx, req) // want specmutation/spec-saved
	if err != nil {
		return err
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.SetFinalizers(nil)
		return r.Update(ctx, ferry) // want stalesave/retry
	})
}

func (r *reconciler) finalizerSavedOnFreshlyReadObject(ctx context.Context, req reconcile.Request) (int32, error) {
	defaulted, err := r.loadWithDefaults(ctx, req)
	if err != nil {
		return 0, err
	}
	stored, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	return defaulted.Spec.Capacity, r.saveFinalizer(ctx, stored)
}

func (r *reconciler) defaultsSavedByClientset(ctx context.Context, req reconcile.Request) error {
	cached, err := r.lister.Ferries(req.Namespace).Get(req.Name)
	if err != nil {
		return err
	}
	ferry := cached.DeepCopy()
	ferry.Default() // want specmutation/spec-saved
	ferry.Labels["release"] = "2"
	_, err = r.ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// The Update stores the defaults, so writeback has nothing to add about the read.
func (r *reconciler) defaultsSavedAndReadAfterwards(ctx context.Context, req reconcile.Request) (int32, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	if err := r.saveFinalizer(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}
