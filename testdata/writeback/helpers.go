package writeback

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/writeback/storage"
)

func helperUpdates(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := storage.EnsureFinalizer(ctx, c, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func helperUpdatesBeforeTheChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := storage.EnsureFinalizer(ctx, c, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return c.Status().Update(ctx, ferry)
}

func helperRestoresStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := storage.UpdateKeepingStatus(ctx, c, ferry); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func countTrip(ferry *api.Ferry) { ferry.Status.Trips++ }

func changeEraseAndSaveInThreeHelpers(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	countTrip(ferry)
	if err := storage.EnsureFinalizer(ctx, c, ferry); err != nil { // want writeback/erased
		return err
	}
	return storage.SetPhase(ctx, c, ferry, "Docked")
}

func updateThenSaveStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func oneHelperErasesAndSaves(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	return updateThenSaveStatus(ctx, c, ferry) // want writeback/erased
}

func dockAndLabel(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	ferry.Labels["pier"] = "north"
	return c.Update(ctx, ferry)
}

func oneHelperChangesAndErases(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := dockAndLabel(ctx, c, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func holdInPort(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return storage.Modify(ctx, c, ferry, func(latest *api.Ferry) { latest.Spec.Paused = true })
}

func getSeveralCallsDownErasesWhatDeferredPatchWouldSend(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	patch := client.MergeFrom(ferry.DeepCopy())
	defer func() { err = errors.Join(err, c.Patch(ctx, ferry, patch)) }()
	ferry.Labels["pier"] = "north"
	return holdInPort(ctx, c, ferry) // want writeback/erased
}

func patchBehindInterfaceErasesCondition(ctx context.Context, c client.Client, pilot storage.Pilot, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	if err := pilot.Board(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func unknownCallErasesNothing(ctx context.Context, c client.Client, ferry *api.Ferry, board func(*api.Ferry)) error {
	ferry.Status.MarkReady()
	board(ferry)
	return c.Status().Update(ctx, ferry)
}
