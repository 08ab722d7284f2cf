// Code generated for each type with a status. DO NOT EDIT.

package plainkind

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func saveStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return c.Status().Update(ctx, ferry)
}
