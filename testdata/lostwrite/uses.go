package lostwrite

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func editedCopyIsReturned(u *unstructured.Unstructured) map[string]string {
	selector := u.GetLabels()
	delete(selector, "revision")
	return selector
}

func editedCopyGoesToAnotherObject(u *unstructured.Unstructured, pod *corev1.Pod) {
	inherited := u.GetLabels()
	inherited["role"] = "crew"
	pod.Labels = inherited
}

func editedCopyIsCompared(a, b *unstructured.Unstructured) bool {
	left, right := a.GetAnnotations(), b.GetAnnotations()
	delete(left, "revision")
	delete(right, "revision")
	return maps.Equal(left, right)
}

func sortedCopyIsRead(u *unstructured.Unstructured) string {
	finalizers := u.GetFinalizers()
	slices.Sort(finalizers)
	return strings.Join(finalizers, ",")
}

func editedCopyGoesToUnknownFunction(u *unstructured.Unstructured, publish func(map[string]string)) {
	current := u.GetLabels()
	current["pier"] = "north"
	publish(current)
}

func assignPier(current map[string]string) { current["pier"] = "north" }

func helperWritesTheCopy(u *unstructured.Unstructured) {
	assignPier(u.GetLabels()) // want lostwrite/copy-write
}

func helperWritesTheCopyThatIsSetBack(u *unstructured.Unstructured) {
	current := u.GetLabels()
	assignPier(current)
	u.SetLabels(current)
}

func faresOf(u *unstructured.Unstructured) map[string]string {
	fares, _, _ := unstructured.NestedStringMap(u.Object, "spec", "fares")
	return fares
}

func storeFares(u *unstructured.Unstructured, fares map[string]string) error {
	return unstructured.SetNestedStringMap(u.Object, fares, "spec", "fares")
}

func helperReturnsTheCopy(u *unstructured.Unstructured) {
	faresOf(u)["adult"] = "12" // want lostwrite/copy-write
}

func helperSetsTheCopyBack(u *unstructured.Unstructured) error {
	fares := faresOf(u)
	fares["adult"] = "12"
	return storeFares(u, fares)
}

func labelInPlace(obj metav1.Object) { obj.GetLabels()["pier"] = "north" }

func inPlaceHelperGivenUnstructured(u *unstructured.Unstructured) {
	labelInPlace(u) // want lostwrite/copy-write
}

func inPlaceHelperGivenTypedObject(ferry *api.Ferry) {
	labelInPlace(ferry)
}

func libraryHelperSetsBack(u *unstructured.Unstructured) {
	controllerutil.RemoveFinalizer(u, api.Finalizer)
}

func fromTemplate(template *unstructured.Unstructured) *unstructured.Unstructured {
	content, _, _ := unstructured.NestedMap(template.Object, "spec", "template")
	made := &unstructured.Unstructured{Object: content}
	made.SetNamespace("harbor")
	return made
}

func copyBecameAnObjectInAHelper(template *unstructured.Unstructured) string {
	made := fromTemplate(template)
	made.SetName("dawn")
	return made.GetName()
}

func annotate(obj metav1.Object, key string) {
	annotations := obj.GetAnnotations()
	annotations[key] = "true"
	obj.SetAnnotations(annotations)
}

func accessorsOfAnInterfaceGetAndSetBack(u *unstructured.Unstructured) {
	annotate(u, "hold")
}
