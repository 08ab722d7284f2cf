package writeback

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func nodeIsCreatedWithItsStatus(ctx context.Context, c client.Client, node *corev1.Node) error {
	node.Status.Phase = corev1.NodePending
	if err := c.Create(ctx, node); err != nil {
		return err
	}
	return c.Status().Update(ctx, node)
}

func statusOfADeploymentDropsItsLabels(ctx context.Context, c client.Client, crew *appsv1.Deployment) error {
	metav1.SetMetaDataLabel(&crew.ObjectMeta, "watch", "night")
	if err := c.Status().Update(ctx, crew); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, crew)
}

func statusOfADeploymentStoresItsAnnotations(ctx context.Context, c client.Client, crew *appsv1.Deployment) error {
	metav1.SetMetaDataAnnotation(&crew.ObjectMeta, "watch", "night")
	if err := c.Status().Update(ctx, crew); err != nil {
		return err
	}
	return c.Update(ctx, crew)
}

func replyGoesIntoTheBodyOfTheSubresource(ctx context.Context, c client.Client, ferry, body *api.Ferry) error {
	ferry.Spec.Paused = true
	if err := c.Status().Update(ctx, ferry, &client.SubResourceUpdateOptions{SubResourceBody: body}); err != nil {
		return err
	}
	return c.Update(ctx, ferry)
}

func dryRunRepliesAllTheSame(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry, client.DryRunAll); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}
