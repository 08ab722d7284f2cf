package proofs

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

func labelsAreSetAfterTheLoopSafe(u *unstructured.Unstructured, keys []string) {
	labels := u.GetLabels()
	for _, key := range keys {
		labels[key] = "yes" // want lostwrite/copy-write
	}
}

func otherFieldIsSetMeanwhileSafe(u *unstructured.Unstructured) error {
	spec, _, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil {
		return err
	}
	u.SetName("dusk")
	spec["paused"] = true // want lostwrite/copy-write
	return nil
}

func setRoute(u *unstructured.Unstructured) {
	_ = unstructured.SetNestedField(u.Object, "coastal", "spec", "route")
}

func setterWouldUndoAHelperNoEdit(u *unstructured.Unstructured) error {
	spec, _, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil {
		return err
	}
	setRoute(u)
	spec["paused"] = true // want lostwrite/copy-write
	return nil
}

// limit: a getter's copy that a closure assigns to a captured variable counts as used.
func setterWouldUndoAnotherCopyNoEdit(u *unstructured.Unstructured) {
	first := u.GetLabels()
	second := u.GetLabels()
	second["deck"] = "upper" // want lostwrite/copy-write
	first["pier"] = "south"  // want lostwrite/copy-write
}
