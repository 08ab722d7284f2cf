package writeback

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func statusUpdateErasesFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	ferry.Status.Phase = "Docked"
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, ferry)
}

func statusPatchErasesSpecWithOneBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Held"
	if err := c.Status().Patch(ctx, ferry, patch); err != nil { // want writeback/erased
		return err
	}
	return c.Patch(ctx, ferry, patch)
}

func statusUpdateErasesUnstructuredLabels(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	u.SetLabels(map[string]string{"pier": "north"})
	if err := c.Status().Update(ctx, u); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, u)
}

func statusUpdateStoresMetadataOfBuiltInKind(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Annotations["ferry"] = "dawn"
	pod.Status.Message = "boarding"
	if err := c.Status().Update(ctx, pod); err != nil {
		return err
	}
	pod.Spec.ActiveDeadlineSeconds = new(int64(60))
	return c.Update(ctx, pod)
}

func statusUpdateErasesSpecOfBuiltInKind(ctx context.Context, c client.Client, service *corev1.Service) error {
	service.Spec.Type = corev1.ServiceTypeNodePort
	if err := c.Status().Update(ctx, service); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, service)
}

func replyGoesToSubResourceBody(ctx context.Context, c client.Client, ferry, body *api.Ferry) error {
	ferry.Labels["pier"] = "north"
	if err := c.Status().Update(ctx, ferry, client.WithSubResourceBody(body)); err != nil {
		return err
	}
	ferry.ResourceVersion = body.ResourceVersion
	return c.Update(ctx, ferry)
}

func getErasesAnnotation(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["hold"] = "true"
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Update(ctx, ferry)
}

func getIntoAnotherObject(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["hold"] = "true"
	latest := &api.Ferry{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), latest); err != nil {
		return err
	}
	ferry.ResourceVersion = latest.ResourceVersion
	return c.Update(ctx, ferry)
}

func getErasesPartialMetadata(ctx context.Context, c client.Client, partial *metav1.PartialObjectMetadata) error {
	patch := client.MergeFrom(partial.DeepCopy())
	partial.Labels["pier"] = "north"
	if err := c.Get(ctx, client.ObjectKeyFromObject(partial), partial); err != nil { // want writeback/erased
		return err
	}
	return c.Patch(ctx, partial, patch)
}

func getThenCreateWhenAbsent(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}}
	ferry.Spec.Route = "coastal"
	err := c.Get(ctx, key, ferry) // excused writeback/template
	if apierrors.IsNotFound(err) {
		return c.Create(ctx, ferry)
	}
	return err
}

func retryClosureReadsAgainAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // want writeback/erased
			return err
		}
		return c.Status().Update(ctx, ferry)
	})
}

func retryClosureReadsAgainAndRepeatsChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
			return err
		}
		ferry.Status.MarkReady()
		return c.Status().Update(ctx, ferry)
	})
}

func retryLoopReadsAgainAndRepeatsChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	for {
		controllerutil.AddFinalizer(ferry, api.Finalizer)
		if err := c.Update(ctx, ferry); !apierrors.IsConflict(err) {
			return err
		}
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
			return err
		}
	}
}
