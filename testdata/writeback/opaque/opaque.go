// Package opaque holds pending changes that no visible store makes: the object
// comes from a call whose implementation is out of sight.
package opaque

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/writeback/opaque/model"
)

type reconciler struct {
	client  client.Client
	manager model.Manager
}

func (r *reconciler) patchBody(ctx context.Context, desired, latest model.Resource) error {
	return r.client.Patch(ctx, latest.RuntimeObject(), client.MergeFrom(desired.RuntimeObject()))
}

func (r *reconciler) patchBodyOfCopy(ctx context.Context, desired, latest model.Resource) error {
	target := latest.RuntimeObject().DeepCopyObject().(client.Object)
	return r.client.Patch(ctx, target, client.MergeFrom(desired.RuntimeObject()))
}

func (r *reconciler) patchBodyKeepingStatus(ctx context.Context, desired, latest model.Resource) error {
	saved := latest.DeepCopy()
	err := r.patchBody(ctx, desired, latest)
	latest.SetStatus(saved)
	return err
}

func (r *reconciler) patchStatus(ctx context.Context, desired, latest model.Resource) error {
	target := latest.RuntimeObject().DeepCopyObject().(client.Object)
	return r.client.Status().Patch(ctx, target, client.MergeFrom(desired.RuntimeObject()))
}

func (r *reconciler) bodyPatchErasesStatusFromOpaqueCall(ctx context.Context, desired model.Resource) error {
	latest, err := r.manager.Sync(ctx, desired)
	if err != nil {
		return err
	}
	if err := r.patchBody(ctx, desired, latest); err != nil { // want writeback/erased
		return err
	}
	return r.patchStatus(ctx, desired, latest)
}

func (r *reconciler) bodyPatchGetsACopy(ctx context.Context, desired model.Resource) error {
	latest, err := r.manager.Sync(ctx, desired)
	if err != nil {
		return err
	}
	if err := r.patchBodyOfCopy(ctx, desired, latest); err != nil {
		return err
	}
	return r.patchStatus(ctx, desired, latest)
}

func (r *reconciler) statusRestoredThroughInterfaceSetter(ctx context.Context, desired model.Resource) error {
	latest, err := r.manager.Sync(ctx, desired)
	if err != nil {
		return err
	}
	if err := r.patchBodyKeepingStatus(ctx, desired, latest); err != nil {
		return err
	}
	return r.patchStatus(ctx, desired, latest)
}

func (r *reconciler) bodyPatchWithNoStatusWriteInSight(ctx context.Context, desired model.Resource) error {
	latest, err := r.manager.Sync(ctx, desired)
	if err != nil {
		return err
	}
	return r.patchBody(ctx, desired, latest)
}

func (r *reconciler) syncAndPatchBody(ctx context.Context, desired model.Resource) (model.Resource, error) {
	latest, err := r.manager.Sync(ctx, desired)
	if err != nil {
		return nil, err
	}
	return latest, r.patchBody(ctx, desired, latest)
}

func (r *reconciler) helperReturnsTheErasedObject(ctx context.Context, desired model.Resource) error {
	latest, err := r.syncAndPatchBody(ctx, desired) // want writeback/erased
	if err != nil {
		return err
	}
	return r.patchStatus(ctx, desired, latest)
}

func decoratorPatchesBodyBeforeStatus[T client.Object](ctx context.Context, c client.Client, obj T, inner func(T) error) error {
	stored := obj.DeepCopyObject().(T)
	if err := inner(obj); err != nil {
		return err
	}
	if err := c.Patch(ctx, obj, client.MergeFrom(stored)); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Patch(ctx, obj, client.MergeFrom(stored))
}

func decoratorPatchesBodyOfCopy[T client.Object](ctx context.Context, c client.Client, obj T, inner func(T) error) error {
	stored := obj.DeepCopyObject().(T)
	if err := inner(obj); err != nil {
		return err
	}
	if err := c.Patch(ctx, obj.DeepCopyObject().(T), client.MergeFrom(stored)); err != nil {
		return err
	}
	return c.Status().Patch(ctx, obj, client.MergeFrom(stored))
}
