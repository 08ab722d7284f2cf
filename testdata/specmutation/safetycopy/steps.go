package safetycopy

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/specmutation/record"
)

func (r *reconciler) fetch(ctx context.Context, req reconcile.Request, into client.Object) error {
	return r.Get(ctx, req.NamespacedName, into)
}

func renameFuel(ferry *api.Ferry) {
	if ferry.Spec.Engine != nil {
		useTradeName(ferry.Spec.Engine)
	}
}

func useTradeName(engine *api.Engine) {
	if engine.Fuel == "diesel" {
		engine.Fuel = "marine gas oil"
	}
}

type sailFunc func(ferry *api.Ferry) error

func (r *reconciler) chooseHandler(ferry *api.Ferry) sailFunc {
	if ferry.Spec.Paused {
		return r.stayInPort
	}
	return r.sail
}

func (r *reconciler) stayInPort(*api.Ferry) error { return nil }

func (r *reconciler) sail(ferry *api.Ferry) error {
	if ferry.Spec.Engine == nil {
		return errors.New("no engine")
	}
	scalePower(ferry.Spec.Engine, ferry.Spec.Capacity)
	return nil
}

func scalePower(engine *api.Engine, capacity int32) { engine.Power = max(engine.Power, 3*capacity) }

func (r *reconciler) finish(ctx context.Context, ferry *api.Ferry, failure error) error {
	if failure != nil {
		return failure
	}
	return record.LastApplied(ctx, r.Client, ferry)
}
