package specmutation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/api/v1beta1"
	"fixtures/specmutation/convert"
)

func (r *reconciler) convertedThenUpdated(ctx context.Context, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	if err := convert.ConvertBoiler(&ferry.Spec); err != nil { // want specmutation/spec-saved
		return err
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return r.Update(ctx, ferry)
}

func (r *reconciler) copyConverted(ctx context.Context, req reconcile.Request) (*api.Engine, error) {
	ferry := &api.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return nil, err
	}
	converted := ferry.DeepCopy()
	if err := convert.ConvertBoiler(&converted.Spec); err != nil {
		return nil, err
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return converted.Spec.Engine, r.Update(ctx, ferry)
}

func (r *reconciler) convertedCopyIsTheOneSaved(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	converted := ferry.DeepCopy()
	if err := convert.ConvertBoiler(&converted.Spec); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.saveFinalizer(ctx, converted)
}

func (r *reconciler) conversionResultAssignedWithNoMetadataWrite(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	ferry.Spec = convert.ConvertedSpec(ferry.Spec) // want specmutation/spec-saved
	return r.Update(ctx, ferry)
}

func (r *reconciler) conversionResultKeptApart(ctx context.Context, req reconcile.Request) (*api.Engine, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return nil, err
	}
	spec := convert.ConvertedSpec(ferry.Spec)
	return spec.Engine, r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) convertToWritesItsArgument(ctx context.Context, req reconcile.Request, old *v1beta1.Ferry) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := old.ConvertTo(ferry); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.Update(ctx, ferry)
}

func (r *reconciler) convertFromWritesItsReceiver(ctx context.Context, req reconcile.Request, hub *api.Ferry) error {
	old := &v1beta1.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, old); err != nil {
		return err
	}
	if err := old.ConvertFrom(hub); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.Update(ctx, old)
}

func (r *reconciler) convertFromOnlyReadsItsArgument(ctx context.Context, req reconcile.Request, old *v1beta1.Ferry) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := old.ConvertFrom(ferry); err != nil {
		return err
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) schemeConvertsIntoIt(ctx context.Context, req reconcile.Request, old *v1beta1.Ferry) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := r.Scheme().Convert(old, ferry, nil); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.Update(ctx, ferry)
}

func (r *reconciler) schemeConvertsOutOfIt(ctx context.Context, req reconcile.Request, old *v1beta1.Ferry) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := r.Scheme().Convert(ferry, old, nil); err != nil {
		return err
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) migrationInTheSameBlockAsItsSave(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if ferry.Spec.Boiler != nil {
		ferry.Spec = convert.ConvertedSpec(ferry.Spec)
		return r.Update(ctx, ferry)
	}
	return nil
}
