package writeback

import (
	"context"
	"maps"
	"sync"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func changeMadeByAWaitGroup(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	var crew sync.WaitGroup
	crew.Go(func() { ferry.Status.Phase = "Loaded" })
	crew.Wait()
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func replyInAnIteratorLoop(ctx context.Context, c client.Client, ferry *api.Ferry, stops map[string]bool) error {
	ferry.Status.Phase = "Loaded"
	for stop := range maps.Keys(stops) {
		ferry.Spec.Route = stop
		_ = c.Update(ctx, ferry) // want writeback/erased
	}
	return c.Status().Update(ctx, ferry)
}
