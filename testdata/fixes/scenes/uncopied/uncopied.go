// Package uncopied has a cache that hands out its own objects.
package uncopied

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func options(shares *bool) client.GetOptions { return client.GetOptions{UnsafeDisableDeepCopy: shares} }

func objectMayBeTheCachesUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Labels["pier"] = "south"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}
