package fakeclient

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func storedPhase(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	ferry.Status.Phase = "Unsaved"
	err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry) // excused writeback/test-read
	return ferry.Status.Phase, err
}
