package mergefrom

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func changedCopyAsBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	changed := ferry.DeepCopy()
	changed.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(changed)) // want mergefrom/swapped
}

func changedCopyAsTarget(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	changed := ferry.DeepCopy()
	changed.Spec.Paused = true
	return c.Patch(ctx, changed, client.MergeFrom(ferry))
}

func snapshotAsTarget(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	before := ferry.DeepCopy()
	ferry.Status.Phase = "Docked"
	return c.Status().Patch(ctx, before, client.MergeFrom(ferry)) // want mergefrom/swapped
}

func baseChangedAfterPatchWasMade(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	patch := client.MergeFrom(base)
	base.Spec.Capacity = 200
	return c.Patch(ctx, ferry, patch) // want mergefrom/swapped
}

func changedUnstructuredAsBase(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	changed := u.DeepCopy()
	changed.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, u, client.MergeFrom(changed)) // want mergefrom/swapped
}

// Blanking a part of the base is the usual way to send that part in full.
func baseBlankedToSendWholeStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	base.Status = api.FerryStatus{}
	ferry.Status.Phase = "Docked"
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/edited-base
}

func baseFromSeparateGet(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	stored := &api.Ferry{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), stored); err != nil {
		return err
	}
	return c.Patch(ctx, ferry, client.MergeFrom(stored))
}

func zeroValueBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(&api.Ferry{}))
}

func patchWithoutBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.Merge)
}

func desiredObjectAsBase(ctx context.Context, c client.Client, live, desired *api.Ferry) error {
	live.Spec = desired.Spec
	return c.Patch(ctx, live, client.MergeFrom(desired)) // want mergefrom/swapped
}

func liveSnapshotAsBase(ctx context.Context, c client.Client, live, desired *api.Ferry) error {
	base := live.DeepCopy()
	live.Spec = desired.Spec
	return c.Patch(ctx, live, client.MergeFrom(base))
}

// placement: mergefrom/reset-base
func patchStatusSince(ctx context.Context, c client.Client, ferry *api.Ferry, old *api.FerryStatus) error {
	base := ferry.DeepCopy()
	base.Status = *old
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/reset-base
}

// placement: mergefrom/reset-base
func baseIsGivenTheOldStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.Status.DeepCopy()
	ferry.Status.Phase = "Docked"
	return patchStatusSince(ctx, c, ferry, old)
}
