package lostwrite

import (
	"maps"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"fixtures/api"
)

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
