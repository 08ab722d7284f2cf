package writeback

import (
	"context"

	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func patchOnce(object client.Object, change func(), send func(client.Patch) error) error {
	base := client.MergeFrom(object.DeepCopyObject().(client.Object))
	change()
	data, err := base.Data(object)
	if err != nil {
		return err
	}
	return send(client.RawPatch(base.Type(), data))
}

type patchPolicy struct{ retries bool }

func (p *patchPolicy) patch(object client.Object, change func(), send func(client.Patch) error) error {
	if p.retries {
		return retry.RetryOnConflict(retry.DefaultRetry, func() error { return patchOnce(object, change, send) })
	}
	return patchOnce(object, change, send)
}

func patchBy(ctx context.Context, c client.Client, policy *patchPolicy, object client.Object, change func()) error {
	return policy.patch(object, change, func(patch client.Patch) error { return c.Patch(ctx, object, patch) })
}

func releaseHold(ctx context.Context, c client.Client, policy *patchPolicy, ferry *api.Ferry) error {
	return patchBy(ctx, c, policy, ferry, func() { delete(ferry.Annotations, "hold") })
}

func callbackIsPatchedInEitherBranchOfAHelper(ctx context.Context, c client.Client, policy *patchPolicy, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	if err := releaseHold(ctx, c, policy, ferry); err != nil {
		return err
	}
	ferry.Spec.Capacity = 3
	return c.Update(ctx, ferry)
}
