// Package statuses shows its importers that a Ferry has a status subresource.
package statuses

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// Save stores the status.
func Save(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return c.Status().Update(ctx, ferry)
}

// Hold changes the status in memory.
func Hold(ferry *api.Ferry) { ferry.Status.Phase = "Held" }
