package scenes

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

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

func importedCopyIsTooShortUnsafe(ctx context.Context, c client.Client, boat *barge.Canoe) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func fieldIsPartOfOneStringUnsafe(ctx context.Context, c client.Client, boat *barge.Launch) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Hours.From = "6"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func emptyStructIsLeftBehindUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	boat := &barge.Skiff{}
	if err := c.Get(ctx, req.NamespacedName, boat); err != nil {
		return err
	}
	if boat.Spec.Engine.Route == "" {
		boat.Spec.Engine.Route = "coastal" // want specmutation/spec-saved
	}
	controllerutil.AddFinalizer(boat, "example.com/skiff")
	return c.Update(ctx, boat)
}

func kindHasItsOwnAccessorUnsafe(ctx context.Context, c client.Client, boat *barge.Yawl) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Route = "coastal"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func patchMayLackARequiredFieldUnsafe(ctx context.Context, c client.Client, boat *barge.Tug) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func emptyFieldIsEncodedUnsafe(ctx context.Context, c client.Client, req reconcile.Request) error {
	boat := &barge.Tug{}
	if err := c.Get(ctx, req.NamespacedName, boat); err != nil {
		return err
	}
	if boat.Spec.Route == "" {
		boat.Spec.Route = "coastal" // want specmutation/spec-saved
	}
	controllerutil.AddFinalizer(boat, "example.com/tug")
	return c.Update(ctx, boat)
}

func statusHasAnotherNameUnsafe(ctx context.Context, c client.Client, boat *barge.Dinghy) error {
	patch := client.MergeFrom(boat)
	boat.Observed.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func importedCopyMayPanicUnsafe(ctx context.Context, c client.Client, boat *barge.Kayak) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func generatedCopyCallsOneThatOmitsUnsafe(ctx context.Context, c client.Client, boat *barge.Sloop) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Paused = true
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}
