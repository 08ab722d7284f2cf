package fixes

import (
	"context"
	"reflect"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func commentsMoveWithTheSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	// Hold the ferry.
	ferry.Spec.Paused = true // until the storm is over

	// Send only the difference.
	patch := client.MergeFrom(ferry.DeepCopy()) // no lock is needed
	return c.Patch(ctx, ferry, patch)           // want mergefrom/late-base
}

func twoPatchesAndATakenName(ctx context.Context, c client.Client, ferry, sister *api.Ferry, base string) error {
	ferry.Spec.Route = base
	if err := c.Patch(ctx, ferry, client.MergeFrom(ferry)); err != nil { // want mergefrom/same-base
		return err
	}
	sister.Spec.Route = base
	return c.Patch(ctx, sister, client.MergeFrom(sister)) // want mergefrom/same-base
}

func snapshotInCaseClause(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Default()
	switch ferry.Status.Phase {
	case "Held":
		ferry.Annotations["hold"] = "true"
		return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
	}
	return nil
}

func defaultsBetweenChangeAndSnapshotNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["hold"] = "true"
	ferry.Default()
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func snapshotAlsoReturnedSafe(ctx context.Context, c client.Client, ferry *api.Ferry) (*api.Ferry, error) {
	ferry.Spec.Paused = true
	sent := ferry.DeepCopy()
	return sent, c.Patch(ctx, ferry, client.MergeFrom(sent)) // want mergefrom/late-base
}

func cloneNeedsAnImport(ferry *api.Ferry) bool {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	return reflect.DeepEqual(old, ferry.Labels) // want aliascompare/always-equal
}

func patchIsAlsoLogged(ctx context.Context, c client.Client, ferry *api.Ferry, log func(...any)) error {
	ferry.Spec.Paused = true
	patch := client.MergeFrom(ferry)
	log("sending", patch)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}
