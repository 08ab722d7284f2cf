// Package plainkind never saves a status by the subresource, so its kind may have none.
package plainkind

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func dock(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	return c.Update(ctx, ferry) // excused wrongsave/no-subresource
}

func builtInKindHasOneUnsafe(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Status.Message = "aboard"
	return c.Update(ctx, pod) // want wrongsave/status-ignored
}
