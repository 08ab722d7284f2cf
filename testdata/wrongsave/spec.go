package wrongsave

import (
	"context"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
	"fixtures/api/clientset"
)

// placement: wrongsave/used-in-memory
func specGoesWithStatusUpdateUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	return c.Status().Update(ctx, ferry) // want wrongsave/spec-ignored
}

// placement: wrongsave/used-in-memory
func specGoesWithTypedStatusUpdateUnsafe(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	_, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) // want wrongsave/spec-ignored
	return err
}

// placement: wrongsave/used-in-memory
func annotationGoesWithStatusPatchNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	before := ferry.DeepCopy()
	if ferry.Annotations == nil {
		ferry.Annotations = map[string]string{}
	}
	ferry.Annotations["inspected"] = "today"
	ferry.Status.MarkReady()
	return c.Status().Patch(ctx, ferry, client.MergeFrom(before)) // want wrongsave/spec-ignored
}

// placement: wrongsave/right-save
func onlyANewSpecLeadsToTheUpdateNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry, route string) error {
	before := ferry.DeepCopy()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	ferry.Spec.Route = route
	ferry.Status.Phase = "Docked"
	if !reflect.DeepEqual(before.Spec, ferry.Spec) {
		return c.Update(ctx, ferry)
	}
	return c.Status().Update(ctx, ferry) // want wrongsave/spec-ignored
}

func anyDifferenceLeadsToTheUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	before := ferry.DeepCopy()
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if !reflect.DeepEqual(before.Spec, ferry.Spec) || !slices.Equal(before.Finalizers, ferry.Finalizers) {
		return c.Update(ctx, ferry)
	}
	return c.Status().Update(ctx, ferry)
}

func specIsDefaultedAndRead(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if ferry.Spec.Capacity == 0 {
		ferry.Spec.Capacity = 100
	}
	ferry.Status.Trips = 1000 / ferry.Spec.Capacity
	return c.Status().Update(ctx, ferry) // excused wrongsave/used-in-memory
}

func builtInKindStoresItsMetadata(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Labels["pier"] = "north"
	return c.Status().Update(ctx, pod)
}

func kindIsNotKnown(ctx context.Context, c client.Client, object client.Object) error {
	controllerutil.AddFinalizer(object, api.Finalizer)
	return c.Status().Update(ctx, object) // excused wrongsave/unknown-kind
}

// placement: wrongsave/stored-by-patch
func finalizerMirrorsAPatch(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry, patch []byte) error {
	patched, err := ferries.Patch(ctx, ferry.Name, types.MergePatchType, patch, metav1.PatchOptions{})
	if err != nil {
		return err
	}
	controllerutil.AddFinalizer(patched, api.Finalizer)
	_, err = ferries.UpdateStatus(ctx, patched, metav1.UpdateOptions{}) // excused wrongsave/stored-by-patch
	return err
}
