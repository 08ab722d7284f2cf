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
