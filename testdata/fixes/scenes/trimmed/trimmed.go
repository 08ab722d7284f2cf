// Package trimmed has a cache that holds less than the server does.
package trimmed

import (
	"context"

	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func trim(informer cache.SharedInformer, transform func(any) (any, error)) error {
	return informer.SetTransform(transform)
}

func objectMayBeTrimmedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}
