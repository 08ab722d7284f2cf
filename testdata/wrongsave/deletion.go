package wrongsave

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func statusGoesWithTheLastFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Scrapped"
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry) // excused wrongsave/last-save
}

func statusGoesWithARebuiltList(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Scrapped"
	var others []string
	for _, finalizer := range ferry.Finalizers {
		if finalizer != api.Finalizer {
			others = append(others, finalizer)
		}
	}
	ferry.SetFinalizers(others)
	return c.Update(ctx, ferry) // excused wrongsave/last-save
}

func statusGoesWithANewFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Launched"
	ferry.SetFinalizers(append(ferry.GetFinalizers(), api.Finalizer))
	return c.Update(ctx, ferry) // want wrongsave/status-ignored
}
