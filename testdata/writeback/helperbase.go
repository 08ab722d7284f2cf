package writeback

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// overhaul takes its base when it is called, so it sends its own changes alone.
func overhaul(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	ferry.Status.Trips = 0
	status := *ferry.Status.DeepCopy()
	if err := c.Patch(ctx, ferry, patch); err != nil {
		return err
	}
	ferry.Status = status
	return c.Status().Patch(ctx, ferry, patch)
}

func changeInTheBaseOfAHelperThatRestoresIt(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "InDock"
	if err := overhaul(ctx, c, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func changeAfterSuchAHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := overhaul(ctx, c, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "InDock"
	return c.Status().Update(ctx, ferry)
}

func patchAndDescribe(ctx context.Context, c client.Client, ferry *api.Ferry, patch client.Patch) ([]byte, error) {
	if err := c.Patch(ctx, ferry, patch); err != nil {
		return nil, err
	}
	return patch.Data(ferry)
}

// placement: writeback/unsent-diff
func diffAfterThePatchIsOnlyShown(ctx context.Context, c client.Client, ferry *api.Ferry) ([]byte, error) {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Paused"
	return patchAndDescribe(ctx, c, ferry, patch) // excused writeback/unsent-diff
}
