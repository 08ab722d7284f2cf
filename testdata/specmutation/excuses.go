package specmutation

import (
	"cmp"
	"context"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func (r *reconciler) storedSpecIsPutBack(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	stored := *ferry.Spec.DeepCopy()
	ferry.Default() // excused specmutation/undone
	ferry.Spec = stored
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) anotherUpdateIsForTheDefaults(ctx context.Context, req reconcile.Request, first bool) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default() // excused specmutation/saved-on-purpose
	if first {
		return r.Update(ctx, ferry)
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) branchOnDeletionShowsNoIntent(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.DeletionTimestamp.IsZero() && !controllerutil.ContainsFinalizer(ferry, api.Finalizer) {
		ferry.Default() // want specmutation/spec-saved
		controllerutil.AddFinalizer(ferry, api.Finalizer)
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) finalizerDecidesTheSaveInABranchOnTheSpec(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if !ferry.Spec.Paused {
		ferry.Default() // want specmutation/spec-saved
		return r.saveFinalizer(ctx, ferry)
	}
	return nil
}

func (r *reconciler) saveRunsOnlyIfTheFieldWasEmpty(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil || ferry.Spec.Route != "" {
		return err
	}
	ferry.Spec.Route = "coastal"
	ferry.Labels["routed"] = "true"
	return r.Update(ctx, ferry)
}

func (r *reconciler) unrelatedComparisonShowsNoIntent(ctx context.Context, req reconcile.Request, since *api.FerryStatus) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	if since.DockedAt.Before(ferry.Status.DockedAt) {
		return nil
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) defaultByOrInTheSavingFunction(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Spec.Route = cmp.Or(ferry.Spec.Route, "coastal") // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Update(ctx, ferry)
}

func (r *reconciler) givenObjectGetsAFinalizer(ctx context.Context, ferry *api.Ferry) error {
	ferry.Default() // want specmutation/spec-saved
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) edit(ctx context.Context, req reconcile.Request, change func(*api.Ferry)) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.Spec.Crew == nil {
		ferry.Spec.Crew = new(int32(4)) // want specmutation/spec-saved
	}
	change(ferry)
	return r.Update(ctx, ferry)
}

func (r *reconciler) callbackAddsTheFinalizer(ctx context.Context, req reconcile.Request) error {
	return r.edit(ctx, req, func(ferry *api.Ferry) { controllerutil.AddFinalizer(ferry, api.Finalizer) })
}

func (r *reconciler) helperPutsStoredSpecBack(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	return r.retire(ctx, ferry)
}

func (r *reconciler) retire(ctx context.Context, ferry *api.Ferry) error {
	stored := *ferry.Spec.DeepCopy()
	if ferry.Status.Trips > 0 {
		ferry.Default()
		if ferry.Spec.Paused {
			return r.Status().Update(ctx, ferry)
		}
	}
	ferry.Finalizers = nil
	ferry.Spec = stored
	return r.Update(ctx, ferry)
}

func (r *reconciler) deferredSaveComparesTheSpec(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	before := ferry.DeepCopy()
	defer func() {
		if !reflect.DeepEqual(before.Spec, ferry.Spec) {
			_ = r.Update(ctx, ferry)
		}
	}()
	ferry.Finalizers = nil
	ferry.Default() // excused specmutation/decides-save
	return nil
}
