package writeback

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// A summary leaves out the saves that repeat an earlier one, and no others.

func mustSetPhase(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) {
	ferry.Status.Phase = phase
	if err := c.Status().Update(ctx, ferry); err != nil {
		panic(err)
	}
}

func sail(ctx context.Context, c client.Client, ferry *api.Ferry) {
	mustSetPhase(ctx, c, ferry, "Boarding")
	mustSetPhase(ctx, c, ferry, "Sailing")
	mustSetPhase(ctx, c, ferry, "Docked")
}

func firstOfManySavesErases(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Labels["pier"] = "north"
	sail(ctx, c, ferry) // want writeback/erased
	return c.Update(ctx, ferry)
}

func sailAndLabel(ctx context.Context, c client.Client, ferry *api.Ferry) {
	sail(ctx, c, ferry)
	ferry.Labels["pier"] = "north"
	mustSetPhase(ctx, c, ferry, "Moored")
}

func lastOfManySavesErases(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	sailAndLabel(ctx, c, ferry) // want writeback/erased
	return c.Update(ctx, ferry)
}

func sailAllDay(ctx context.Context, c client.Client, ferry *api.Ferry) {
	sail(ctx, c, ferry)
	sail(ctx, c, ferry)
	sail(ctx, c, ferry)
	sail(ctx, c, ferry)
}

func sailAllWeek(ctx context.Context, c client.Client, ferry *api.Ferry) {
	sailAllDay(ctx, c, ferry)
	sailAllDay(ctx, c, ferry)
	sailAllDay(ctx, c, ferry)
	sailAllDay(ctx, c, ferry)
}

func sailAllMonth(ctx context.Context, c client.Client, ferry *api.Ferry) {
	sailAllWeek(ctx, c, ferry)
	sailAllWeek(ctx, c, ferry)
	sailAllWeek(ctx, c, ferry)
	sailAllWeek(ctx, c, ferry)
}

func firstOfMoreSavesThanASummaryHoldsErases(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Labels["pier"] = "north"
	sailAllMonth(ctx, c, ferry) // want writeback/erased
	return c.Update(ctx, ferry)
}
