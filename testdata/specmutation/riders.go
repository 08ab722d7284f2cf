package specmutation

import (
	"context"
	"encoding/json"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

// placement: specmutation/same-branch
func (r *reconciler) defaultsRideAlongWithAMeantChange(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	if ferry.Status.Phase == "Sunk" {
		ferry.Spec.Paused = true
		return r.Update(ctx, ferry)
	}
	return nil
}

func (r *reconciler) wholeObjectPatchStoresDefaults(ctx context.Context, ferry *api.Ferry) error {
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Patch(ctx, ferry, client.Merge)
}

func (r *reconciler) dryRunStoresNothing(ctx context.Context, ferry *api.Ferry) error {
	ferry.Default()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Update(ctx, ferry, client.DryRunAll)
}

func overlay(spec *api.FerrySpec, data []byte) error {
	return json.Unmarshal(data, &struct{ Values *api.FerrySpec }{spec})
}

func (r *reconciler) decodedThroughAField(ctx context.Context, ferry *api.Ferry, data []byte) error {
	if err := overlay(&ferry.Spec, data); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.saveFinalizer(ctx, ferry)
}

func deriveEngine(ferry *api.Ferry) {
	if ferry.Spec.Boiler != nil {
		ferry.Spec.Engine = &api.Engine{Power: ferry.Spec.Boiler.Pressure}
	}
}

func (r *reconciler) saveWithoutDerivedEngine(ctx context.Context, ferry *api.Ferry) error {
	if ferry.Spec.Boiler != nil {
		ferry.Spec.Engine = nil
	}
	return r.Update(ctx, ferry)
}

func (r *reconciler) clearedUnderTheConditionThatSetIt(ctx context.Context, ferry *api.Ferry) error {
	deriveEngine(ferry) // excused specmutation/undone
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.saveWithoutDerivedEngine(ctx, ferry)
}

func (r *reconciler) createWithDefaults(ctx context.Context, name string) (*api.Ferry, error) {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}}
	ferry.Default()
	if err := r.Create(ctx, ferry); err != nil {
		return nil, err
	}
	return ferry, nil
}

func (r *reconciler) finalizeGivenOrNew(ctx context.Context, ferry *api.Ferry) (err error) {
	if ferry == nil {
		if ferry, err = r.createWithDefaults(ctx, "dawn"); err != nil {
			return err
		}
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) createHasStoredTheSpecOfTheNewObject(ctx context.Context, req reconcile.Request) error {
	ferry, _ := r.load(ctx, req)
	return r.finalizeGivenOrNew(ctx, ferry)
}

func admit(ferry *api.Ferry) {
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = "coastal"
	}
}

// placement: specmutation/save-is-for-spec
func (r *reconciler) oneHelperAddsTheFinalizerAndADefault(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	working := ferry.DeepCopy()
	admit(working) // want specmutation/spec-saved
	if slices.Equal(ferry.Finalizers, working.Finalizers) {
		return nil
	}
	return r.Update(ctx, working)
}

// placement: specmutation/save-is-for-spec
func (r *reconciler) recordRoute(ctx context.Context, ferry *api.Ferry, find func() string) error {
	if ferry.Spec.Route != "" {
		return nil
	}
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry.Spec.Route = find()
		return r.Update(ctx, ferry)
	})
}

// placement: specmutation/save-is-for-spec
func (r *reconciler) helperSavesWhatItHasFoundOut(ctx context.Context, req reconcile.Request, find func() string) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Annotations["seen"] = "true"
	return r.recordRoute(ctx, ferry, find)
}
