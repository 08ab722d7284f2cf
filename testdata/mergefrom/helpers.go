package mergefrom

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/mergefrom/patching"
)

func sameObjectTwiceToHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return patching.Send(ctx, c, ferry, ferry) // want mergefrom/same-base
}

func shallowBaseToHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	ferry.Labels["pier"] = "north"
	return patching.Send(ctx, c, &base, ferry) // want mergefrom/shallow-base
}

func lateBaseToHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return patching.Send(ctx, c, ferry.DeepCopy(), ferry) // want mergefrom/late-base
}

func swappedArgumentsToHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return patching.Send(ctx, c, ferry, base) // want mergefrom/swapped
}

func snapshotAndTargetToHelper(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return patching.Send(ctx, c, base, ferry)
}

func changeInsideHelperCallback(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return patching.Edit(ctx, c, ferry, func() { ferry.Spec.Paused = true })
}

func changeBeforeScope(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	scope := patching.NewScope(c, ferry)
	return scope.Close(ctx) // want mergefrom/late-base
}

func changeInsideScope(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	scope := patching.NewScope(c, ferry)
	scope.Ferry.Status.MarkReady()
	return scope.Close(ctx)
}

func snapshotAndPatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy()))
}

func changeBeforeHelperTakesSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["restart"] = "now"
	return snapshotAndPatch(ctx, c, ferry) // want mergefrom/late-base
}

func pause(ferry *api.Ferry) { ferry.Spec.Paused = true }

func helperChangesBeforeSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	pause(ferry)
	base := ferry.DeepCopy()
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/late-base
}

func helperChangesAfterSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	pause(ferry)
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func patchFromItself(ferry *api.Ferry) client.Patch { return client.MergeFrom(ferry) }

func patchFromSnapshot(ferry *api.Ferry) client.Patch { return client.MergeFrom(ferry.DeepCopy()) }

func helperReturnsPatchWithSameBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := patchFromItself(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func helperReturnsPatchWithSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := patchFromSnapshot(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch)
}

type crossing struct{ ferry, base *api.Ferry }

func (s *crossing) close(ctx context.Context, c client.Client) error {
	return c.Patch(ctx, s.ferry, client.MergeFrom(s.base))
}

func scopeIsGivenOneObjectTwice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	scope := &crossing{ferry: ferry, base: ferry}
	ferry.Spec.Paused = true
	return scope.close(ctx, c) // want mergefrom/same-base
}

func scopeIsGivenACopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	scope := &crossing{ferry: ferry, base: ferry.DeepCopy()}
	ferry.Spec.Paused = true
	return scope.close(ctx, c)
}

// A cleaner has no implementation in sight.
type cleaner interface {
	WithoutReferences(object client.Object) client.Object
}

func patchCleaned(ctx context.Context, c client.Client, by cleaner, base, target client.Object) error {
	return c.Patch(ctx, by.WithoutReferences(target), client.MergeFrom(by.WithoutReferences(base)))
}

func twoUnknownCallsInAHelperReturnTwoObjects(ctx context.Context, c client.Client, by cleaner, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return patchCleaned(ctx, c, by, base, ferry)
}

func twoUnknownCallsOnAReceiverThatIsLookedUp(ctx context.Context, c client.Client, cleaners map[string]cleaner, ferry *api.Ferry) error {
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return patchCleaned(ctx, c, cleaners[ferry.Kind], base, ferry)
}
