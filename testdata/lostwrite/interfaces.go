package lostwrite

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// limit: a getter's copy that a closure assigns to a captured variable counts as used
func annotateTooEarly(object metav1.Object, key, value string) (isNew bool) {
	annotations := object.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
		object.SetAnnotations(annotations)
	}
	isNew = annotations[key] != value
	annotations[key] = value
	return isNew
}

func annotateAndSet(object metav1.Object, key, value string) (isNew bool) {
	annotations := object.GetAnnotations()
	if annotations == nil {
		annotations = map[string]string{}
	}
	isNew = annotations[key] != value
	annotations[key] = value
	object.SetAnnotations(annotations)
	return isNew
}

func helperSetsTheMapBeforeFillingItNoEdit(u *unstructured.Unstructured) bool {
	return annotateTooEarly(u, "hold", "true") // want lostwrite/copy-write
}

func sameHelperOnATypedObject(ferry *api.Ferry) bool { return annotateTooEarly(ferry, "hold", "true") }

func helperSetsTheMapAfterFillingIt(u *unstructured.Unstructured) bool {
	return annotateAndSet(u, "hold", "true")
}

func hasLabelsButForThePier(object metav1.Object, wanted map[string]string) bool {
	labels := object.GetLabels()
	delete(labels, "pier")
	return maps.Equal(labels, wanted)
}

func helperComparesTheChangedCopy(u *unstructured.Unstructured, wanted map[string]string) bool {
	return hasLabelsButForThePier(u, wanted)
}

func unmarkCopy(ctx context.Context, c client.Client, object client.Object) error {
	annotations := object.GetAnnotations()
	changed := object.DeepCopyObject().(client.Object)
	delete(annotations, "marked")
	changed.SetAnnotations(annotations)
	return c.Update(ctx, changed)
}

func helperSetsTheCopyOnAnotherObject(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	return unmarkCopy(ctx, c, u)
}

func printOtherFinalizers(object metav1.Object, out io.Writer) error {
	others := slices.DeleteFunc(object.GetFinalizers(), func(name string) bool { return name == api.Finalizer })
	return json.NewEncoder(out).Encode(others)
}

func helperEncodesTheCopy(u *unstructured.Unstructured, out io.Writer) error {
	return printOtherFinalizers(u, out)
}
