package lostwrite

import (
	"context"
	"maps"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func labelWrittenThroughGetter(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	u.GetLabels()["pier"] = "north" // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func labelWrittenThroughTypedGetter(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.GetLabels()["pier"] = "north"
	return c.Update(ctx, ferry)
}

func annotationNeverSetBack(u *unstructured.Unstructured) {
	annotations := u.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations["hold"] = "true" // want lostwrite/copy-write
}

func annotationSetBack(u *unstructured.Unstructured) {
	annotations := u.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	annotations["hold"] = "true" // excused lostwrite/copy-is-used
	u.SetAnnotations(annotations)
}

// The setter of an Unstructured copies its argument too.
func writtenAfterItWasSetBack(u *unstructured.Unstructured) {
	annotations := u.GetAnnotations()
	u.SetAnnotations(annotations)
	annotations["hold"] = "true" // want lostwrite/copy-write
}

func deletedFromCopy(u *unstructured.Unstructured) {
	delete(u.GetAnnotations(), "hold") // want lostwrite/copy-write
}

func mapsCopiedIntoCopy(u *unstructured.Unstructured, extra map[string]string) {
	maps.Copy(u.GetLabels(), extra) // want lostwrite/copy-write
}

func finalizerElementWritten(u *unstructured.Unstructured) {
	finalizers := u.GetFinalizers()
	finalizers[0] = api.Finalizer // want lostwrite/copy-write
}

func ownerFieldWritten(u *unstructured.Unstructured, uid types.UID) {
	owners := u.GetOwnerReferences()
	for i := range owners {
		owners[i].UID = uid // want lostwrite/copy-write
	}
}

func ownerAppendedAndSetBack(u *unstructured.Unstructured, owner *metav1.OwnerReference) {
	owners := u.GetOwnerReferences()
	if len(owners) == 0 {
		owners = make([]metav1.OwnerReference, 0, 1)
	}
	owners = append(owners, *owner)
	u.SetOwnerReferences(owners)
}

// limit: an append to a getter's copy counts only in the function that calls the getter
func ownerAppendedOnly(u *unstructured.Unstructured, owner *metav1.OwnerReference) {
	owners := u.GetOwnerReferences()
	if len(owners) == 0 {
		owners = make([]metav1.OwnerReference, 0, 1)
	}
	owners = append(owners, *owner) // want lostwrite/copy-write
}

func appendedInsideTheSetter(u *unstructured.Unstructured) {
	u.SetFinalizers(append(u.GetFinalizers(), api.Finalizer))
}

func setBackOnlyIfChanged(u *unstructured.Unstructured, drop []string) {
	current := u.GetLabels()
	changed := false
	for _, key := range drop {
		if _, ok := current[key]; ok {
			delete(current, key)
			changed = true
		}
	}
	if changed {
		u.SetLabels(current)
	}
}

func setBackInDeferredCall(u *unstructured.Unstructured) {
	current := u.GetLabels()
	defer u.SetLabels(current)
	current["pier"] = "north"
}

func interfaceOfUnknownDynamicType(obj client.Object) {
	obj.GetLabels()["pier"] = "north"
}

func interfaceKnownToHoldUnstructured(u *unstructured.Unstructured) {
	var obj metav1.Object = u
	obj.GetLabels()["pier"] = "north" // want lostwrite/copy-write
}

func accessorOfUnstructured(u *unstructured.Unstructured) error {
	accessor, err := meta.Accessor(u)
	if err != nil {
		return err
	}
	accessor.GetLabels()["pier"] = "north" // want lostwrite/copy-write
	return nil
}

func itemOfUnstructuredList(list *unstructured.UnstructuredList) {
	for _, item := range list.Items {
		delete(item.GetLabels(), "pier") // want lostwrite/copy-write
	}
}
