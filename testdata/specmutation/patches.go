package specmutation

import (
	"context"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

// placement: specmutation/patch-is-for-spec
func (r *reconciler) defaultsBetweenTheBaseAndAFinalizerPatch(ctx context.Context, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Default() // want specmutation/spec-saved
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return r.Patch(ctx, ferry, client.MergeFrom(base))
	}
	return nil
}

// placement: specmutation/patch-is-for-spec
func (r *reconciler) defaultsPatchedWhateverTheFinalizerIs(ctx context.Context, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Default() // excused specmutation/patch-is-for-spec
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Patch(ctx, ferry, client.MergeFrom(base))
}

// placement: specmutation/same-function
func (r *reconciler) assignmentSavedOnlyWithANewFinalizer(ctx context.Context, req reconcile.Request, route string) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Spec.Route = route // want specmutation/spec-saved
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return r.Update(ctx, ferry)
	}
	return nil
}

func holdByRawPatch(ctx context.Context, c client.Client, object client.Object) error {
	if !controllerutil.AddFinalizer(object, api.Finalizer) {
		return nil
	}
	return c.Patch(ctx, object, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":["`+api.Finalizer+`"]}}`)))
}

func resolveRoute(ferry *api.Ferry) { ferry.Spec.Route = "to-" + ferry.Name }

func (r *reconciler) rawPatchIsNotMadeFromTheSpec(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	resolveRoute(ferry)
	return holdByRawPatch(ctx, r.Client, ferry)
}
