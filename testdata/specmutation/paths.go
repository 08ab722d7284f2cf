package specmutation

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/specmutation/record"
)

func (r *reconciler) reloadedBetweenWriteAndSave(ctx context.Context, req reconcile.Request) (int32, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	ferry.Default()
	capacity := ferry.Spec.Capacity
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	return capacity, r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) writeAndSaveOnDifferentBranches(ctx context.Context, req reconcile.Request) (int32, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	if controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		ferry.Default()
		return ferry.Spec.Capacity, nil
	}
	return 0, r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) pathNeedsDeletionTimestampSetAndUnset(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.DeletionTimestamp.IsZero() {
		ferry.Default()
	}
	if ferry.GetDeletionTimestamp() != nil {
		controllerutil.RemoveFinalizer(ferry, api.Finalizer)
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) saveInDeferredCall(ctx context.Context, req reconcile.Request) (err error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, record.LastApplied(ctx, r.Client, ferry)) }()
	ferry.Default() // want specmutation/spec-saved
	return nil
}

// One path stores the defaults and the other erases them: specmutation wins.
func (r *reconciler) defaultsSavedOnOnePathAndErasedOnAnother(ctx context.Context, req reconcile.Request) (int32, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return 0, r.Update(ctx, ferry)
	}
	if err := r.Status().Update(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}
