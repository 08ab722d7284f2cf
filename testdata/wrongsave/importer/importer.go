// Package importer knows of the subresource only from a package that it imports.
package importer

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/wrongsave/statuses"
)

func holdUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	statuses.Hold(ferry)
	return c.Update(ctx, ferry) // want wrongsave/status-ignored
}
