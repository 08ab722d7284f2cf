// Package intercepted puts functions of its own in a client.
package intercepted

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"fixtures/api"
)

func intercept(c client.WithWatch, funcs interceptor.Funcs) client.Client {
	return interceptor.NewClient(c, funcs)
}

func callsMayBeInterceptedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}
