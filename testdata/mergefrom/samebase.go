package mergefrom

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func sameBaseInline(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
}

func sameBaseInVariable(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func deepCopiedBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch)
}

func sameBaseUnderAnotherName(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	original := ferry
	ferry.Spec.Capacity = 200
	return c.Patch(ctx, ferry, client.MergeFrom(original)) // want mergefrom/same-base
}

func sameBaseOfLocalStruct(ctx context.Context, c client.Client, key client.ObjectKey) error {
	var ferry api.Ferry
	if err := c.Get(ctx, key, &ferry); err != nil {
		return err
	}
	patch := client.MergeFrom(&ferry)
	controllerutil.AddFinalizer(&ferry, api.Finalizer)
	return c.Patch(ctx, &ferry, patch) // want mergefrom/same-base
}

func sameBaseWithOptimisticLock(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func deepCopiedBaseWithOptimisticLock(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry.DeepCopy(), client.MergeFromWithOptimisticLock{})
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, patch)
}

func sameBaseInStrategicPatch(ctx context.Context, c client.Client, node *corev1.Node) error {
	patch := client.StrategicMergeFrom(node)
	node.Spec.Unschedulable = true
	return c.Patch(ctx, node, patch) // want mergefrom/same-base
}

func deepCopiedBaseInStrategicPatch(ctx context.Context, c client.Client, node *corev1.Node) error {
	patch := client.StrategicMergeFrom(node.DeepCopy())
	node.Spec.Unschedulable = true
	return c.Patch(ctx, node, patch)
}

func sameBaseInStatusPatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Status.Phase = "Docked"
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func sameBaseInSubResourcePatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Status.Phase = "Docked"
	return c.SubResource("status").Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func sameBaseAfterCopyIntoOwnVariable(ctx context.Context, c client.Client, node *corev1.Node) error {
	node = node.DeepCopy()
	patch := client.StrategicMergeFrom(node)
	node.Labels["pier"] = "north"
	return c.Patch(ctx, node, patch) // want mergefrom/same-base
}

func baseTakenBeforeCopyIntoOwnVariable(ctx context.Context, c client.Client, node *corev1.Node) error {
	patch := client.StrategicMergeFrom(node)
	node = node.DeepCopy()
	node.Labels["pier"] = "north"
	return c.Patch(ctx, node, patch)
}

func sameBaseOfNewlyBuiltObject(ctx context.Context, c client.Client, certificate []byte) error {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "harbor", Name: "radio"},
		Data:       map[string][]byte{"tls.crt": certificate},
	}
	return c.Patch(ctx, secret, client.MergeFrom(secret)) // want mergefrom/same-base
}

func sameBaseOfListItem(ctx context.Context, c client.Client, list *api.FerryList) error {
	for i := range list.Items {
		ferry := &list.Items[i]
		patch := client.MergeFrom(ferry)
		ferry.Spec.Paused = true
		if err := c.Patch(ctx, ferry, patch); err != nil { // want mergefrom/same-base
			return err
		}
	}
	return nil
}

func deepCopiedBaseOfListItem(ctx context.Context, c client.Client, list *api.FerryList) error {
	for i := range list.Items {
		ferry := &list.Items[i]
		patch := client.MergeFrom(ferry.DeepCopy())
		ferry.Spec.Paused = true
		if err := c.Patch(ctx, ferry, patch); err != nil {
			return err
		}
	}
	return nil
}

func sameBaseOfInterfaceObject(ctx context.Context, c client.Client, obj client.Object) error {
	patch := client.MergeFrom(obj)
	obj.SetOwnerReferences(nil)
	return c.Patch(ctx, obj, patch) // want mergefrom/same-base
}

func deepCopiedBaseOfInterfaceObject(ctx context.Context, c client.Client, obj client.Object) error {
	patch := client.MergeFrom(obj.DeepCopyObject().(client.Object))
	obj.SetOwnerReferences(nil)
	return c.Patch(ctx, obj, patch)
}

func sameBaseOfTypeParameter[T client.Object](ctx context.Context, c client.Client, obj T) error {
	patch := client.MergeFrom(obj)
	obj.SetFinalizers(nil)
	return c.Patch(ctx, obj, patch) // want mergefrom/same-base
}

func sameBaseOfUnstructured(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	patch := client.MergeFrom(u)
	u.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, u, patch) // want mergefrom/same-base
}

func deepCopiedBaseOfUnstructured(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	patch := client.MergeFrom(u.DeepCopy())
	u.SetLabels(map[string]string{"pier": "north"})
	return c.Patch(ctx, u, patch)
}

func sameBaseEditedByCallback(ctx context.Context, c client.Client, service *corev1.Service, edit func(*corev1.Service)) error {
	patch := client.MergeFrom(service)
	edit(service)
	return c.Patch(ctx, service, patch) // want mergefrom/same-base
}

func sameBaseInPatchData(ferry *api.Ferry) ([]byte, error) {
	patch := client.MergeFrom(ferry)
	ferry.Spec.Paused = true
	return patch.Data(ferry) // want mergefrom/same-base
}

func sameBaseInRetryClosure(ctx context.Context, c client.Client, key client.ObjectKey) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		ferry := &api.Ferry{}
		if err := c.Get(ctx, key, ferry); err != nil {
			return err
		}
		patch := client.MergeFrom(ferry)
		ferry.Spec.Paused = true
		return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
	})
}

func countTripAgainstItself(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := ferry
	if ferry.Status.Trips++; ferry.Status.Trips > 1 {
		return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/same-base
	}
	return nil
}

func laterPatchIsNotBlamedForTheChangeOfAnEmptyOne(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := countTripAgainstItself(ctx, c, ferry); err != nil {
		return err
	}
	base := ferry.DeepCopy()
	ferry.Status.Phase = "Docked"
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/earlier-patch
}

func emptyPatchWouldNotHaveSentWhatAReplyErased(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	return countTripAgainstItself(ctx, c, ferry)
}
