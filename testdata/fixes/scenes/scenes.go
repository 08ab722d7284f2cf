// Package scenes holds one simple bug, with each thing that leaves its scene closed, and each that opens it.
package scenes

import (
	"context"
	"fmt"
	"log"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func aloneSafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func namesAreLoggedSafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	log.Print("pausing ", ferry.Name)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func pause(ferry *api.Ferry) { ferry.Spec.Paused = true }

func helperMakesTheChangeSafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	pause(ferry)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func objectIsPrintedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	fmt.Println(ferry)
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func loopUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	for range 3 {
		ferry.Spec.Paused = true
	}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func deferredCallUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	defer log.Print("done")
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func callbackUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, announce func()) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	announce()
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func secondObjectUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, sister *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Route = sister.Name
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func givenMapUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, fares map[string]string) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	fares["adult"] = "9"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

var paused = map[string]bool{}

func globalUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	paused[ferry.Name] = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func optionUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, owner client.FieldOwner) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch, owner) // want mergefrom/same-base
}

func otherFieldDecidesUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	if ferry.Spec.Route == "" {
		ferry.Spec.Paused = true
	}
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func callerOnlyReadsSafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func readAndPause(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return client.IgnoreNotFound(err)
	}
	if err := callerOnlyReadsSafe(ctx, c, ferry); err != nil {
		return fmt.Errorf("pausing %s: %w", ferry.Name, err)
	}
	return nil
}

func callerLooksAfterwardsUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func pauseAndLook(ctx context.Context, c client.Client, ferry *api.Ferry) bool {
	return callerLooksAfterwardsUnsafe(ctx, c, ferry) == nil && ferry.Spec.Paused
}

func callerBuildsTheObjectUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func pauseByName(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{}
	ferry.Name = name
	return callerBuildsTheObjectUnsafe(ctx, c, ferry)
}

func stepInATableUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

// Steps are run by whoever imports them.
var Steps = []func(context.Context, client.Client, *api.Ferry) error{stepInATableUnsafe}

type refusal struct{ ferry *api.Ferry }

func (r refusal) Error() string { return r.ferry.Spec.Route }

func errorKeepsTheObjectUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	if err := c.Patch(ctx, ferry, patch); err != nil { // want mergefrom/same-base
		return refusal{ferry}
	}
	return nil
}

func structAroundTheFieldMayBeGoneUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Engine.Power = 5
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}
