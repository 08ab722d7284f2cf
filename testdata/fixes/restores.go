package fixes

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func errorCheckedOnTheNextLine(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	err := c.Update(ctx, ferry) // want writeback/erased
	if err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func callInElseIfNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry, storm bool) error {
	ferry.Status.Phase = "Docked"
	if storm {
		return nil
	} else if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func replyMayHoldNewerConditionsUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, patch client.Patch) error {
	ferry.Status.MarkReady()
	if err := c.Patch(ctx, ferry, patch); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}
