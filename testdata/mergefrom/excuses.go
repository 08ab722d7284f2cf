package mergefrom

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// placement: mergefrom/version-probe
func patchedJustAsItWasRead(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var ferry api.Ferry
	if err := c.Get(ctx, key, &ferry); err != nil {
		return err
	}
	return c.Patch(ctx, &ferry, client.MergeFrom(&ferry)) // excused mergefrom/version-probe
}

func objectIsBuiltAsTheServerHasIt(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{}
	ferry.Name, ferry.Labels = name, map[string]string{"pier": "north"}
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/built-base
}

func defaultsStayOutOfThePatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Default()
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // excused mergefrom/default
}

func useWinterTimes(ferry *api.Ferry) { ferry.Spec.Schedule.First = "09:00" }

func workingSpecStaysOutOfThePatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	useWinterTimes(ferry)
	base := ferry.DeepCopy()
	ferry.Labels["season"] = "winter"
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/prepared-spec
}

func helperThatAlwaysWritesIsNoDefault(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	useWinterTimes(ferry)
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func callerOfALateBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return helperThatAlwaysWritesIsNoDefault(ctx, c, ferry) // excused mergefrom/judged-in-helper
}

func restoredChangeIsInTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	base, pending := ferry.DeepCopy(), ferry.Status
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status = pending
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/late-base
}

// placement: mergefrom/changed-before
func fareChangesBeforeTheBaseIsMade(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Fares["adult"] = "12"
	base := &api.Ferry{Spec: ferry.Spec}
	target := &api.Ferry{Spec: ferry.Spec}
	target.Spec.Paused = true
	return c.Patch(ctx, target, client.MergeFrom(base)) // excused mergefrom/changed-before
}
