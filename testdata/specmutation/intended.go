package specmutation

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func (r *reconciler) anotherObjectThanTheReconciledOne(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	sister := &api.Ferry{}
	if err := r.Get(ctx, client.ObjectKey{Namespace: "reserve", Name: ferry.Spec.Route}, sister); err != nil {
		return err
	}
	sister.Default() // excused specmutation/other-object
	return r.saveFinalizer(ctx, sister)
}

// A defaulter is a mutating webhook: storing what it writes is its purpose.
type defaulter struct{}

func (defaulter) Default(_ context.Context, ferry *api.Ferry) error {
	ferry.Default()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return nil
}

func (r *reconciler) onlyStatusIsSaved(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default()
	ferry.Status.Phase = ferry.Spec.Route
	return r.Status().Update(ctx, ferry)
}

func (r *reconciler) noMetadataWriteBeforeTheSave(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default() // excused specmutation/save-is-for-spec
	return r.Update(ctx, ferry)
}

func initialize(ferry *api.Ferry) {
	ferry.Default()
	ferry.Labels["initialized"] = "true"
}

func (r *reconciler) oneCallWritesSpecAndMetadata(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	initialize(ferry)
	return r.Update(ctx, ferry)
}

func assignCrew(ferry *api.Ferry) (changed bool) {
	if ferry.Spec.Crew != nil {
		return false
	}
	ferry.Spec.Crew = new(int32(4))
	return true
}

func (r *reconciler) saveGuardedByFlagFromTheWrite(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	staffed := assignCrew(ferry) // excused specmutation/decides-save
	finalized := controllerutil.AddFinalizer(ferry, api.Finalizer)
	if staffed || finalized {
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) saveGuardedByComparison(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	original := ferry.DeepCopy()
	ferry.Default()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if equality.Semantic.DeepEqual(original, ferry) {
		return nil
	}
	return r.Update(ctx, ferry)
}

func (r *reconciler) guardThatOnlyReadsTheSpec(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	if ferry.Spec.Paused {
		return nil
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) saveInTheSameBlockAsTheWrite(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.Annotations["defaulted"] == "" {
		ferry.Default() // excused specmutation/same-branch
		ferry.Annotations["defaulted"] = "true"
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) writeAlsoReachesADeliberateSave(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	staffed := assignCrew(ferry)
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return r.Update(ctx, ferry)
	}
	if staffed {
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) patchWhoseBasePredatesTheWrite(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Default()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Patch(ctx, ferry, patch)
}

// placement: specmutation/same-function
func (r *reconciler) storeAndSaveInOneFunction(ctx context.Context, req reconcile.Request, route string) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Spec.Route = route // excused specmutation/same-function
	ferry.Labels["route"] = route
	return r.Update(ctx, ferry)
}

// limit: a flag is not followed through a pointer or a closure that sets it
func (r *reconciler) refit(ctx context.Context, ferry *api.Ferry) error {
	template := ferry.Spec.Template.DeepCopy()
	template.Name = "crew"
	changed := false
	if !equality.Semantic.DeepEqual(*template, ferry.Spec.Template) {
		ferry.Spec.Template, changed = *template, true
	}
	if changed {
		return r.Update(ctx, ferry)
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) copyIsPreparedAndAttachedUnderAFlag(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	return r.refit(ctx, ferry)
}

// placement: specmutation/same-function
func (r *reconciler) mutateFunctionSetsTheSpecItself(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	_, err = controllerutil.CreateOrUpdate(ctx, r, ferry, func() error {
		ferry.Annotations["synced"] = "true"
		ferry.Spec.Stops = append(ferry.Spec.Stops, "north")
		return nil
	})
	return err
}

func migrateBoiler(ferry *api.Ferry) bool {
	if ferry.Spec.Boiler == nil {
		return false
	}
	ferry.Spec.Engine = &api.Engine{Power: ferry.Spec.Boiler.Pressure}
	return true
}

func markSeen(ferry *api.Ferry) bool {
	isNew := ferry.Annotations["seen"] == ""
	ferry.Annotations["seen"] = "true"
	return isNew
}

// limit: a flag is not followed through a pointer, or through a closure that sets it
func (r *reconciler) flagOfTheChangeIsTheLeftOfAnOr(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	changed := migrateBoiler(ferry) // excused specmutation/decides-save
	isNew := markSeen(ferry)
	changed = changed || isNew
	if changed {
		return r.Update(ctx, ferry)
	}
	return nil
}

// placement: specmutation/same-branch
func (r *reconciler) foundValueIsSavedAtOnceAfterMetadataThatHasItsOwnSave(ctx context.Context, req reconcile.Request, route string) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if markSeen(ferry) && ferry.Spec.Paused {
		if err := r.Update(ctx, ferry); err != nil {
			return err
		}
	}
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = route // excused specmutation/same-branch
		return r.Update(ctx, ferry)
	}
	return nil
}
