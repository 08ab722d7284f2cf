package scenes

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/fixes/scenes/barge"
)

func importedCopyOmitsAFieldUnsafe(ctx context.Context, c client.Client, boat *barge.Barge) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func specVanishesWithItsLastFieldUnsafe(ctx context.Context, c client.Client, boat *barge.Raft) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = false
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func labelOfSuchAKindSafe(ctx context.Context, c client.Client, boat *barge.Raft) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func importedCopyDropsAnEntryUnsafe(ctx context.Context, c client.Client, boat *barge.Punt) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func importedDefaultsHaveAGuardUnsafe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	boat := &barge.Raft{}
	if err := c.Get(ctx, key, boat); err != nil {
		return err
	}
	boat.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(boat, "example.com/raft")
	return c.Update(ctx, boat)
}
