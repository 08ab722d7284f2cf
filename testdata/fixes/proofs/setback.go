package proofs

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

type dynamicUpdater interface {
	Update(ctx context.Context, u *unstructured.Unstructured, opts metav1.UpdateOptions) (*unstructured.Unstructured, error)
}

func labelIsUpdatedSafe(ctx context.Context, c dynamicUpdater, u *unstructured.Unstructured) error {
	labels := u.GetLabels()
	labels["cars"] = "yes" // want lostwrite/copy-write
	_, err := c.Update(ctx, u, metav1.UpdateOptions{})
	return err
}

func specIsUpdatedSafe(ctx context.Context, c dynamicUpdater, u *unstructured.Unstructured) error {
	spec, _, err := unstructured.NestedMap(u.Object, "spec")
	if err != nil {
		return err
	}
	u.SetName("dusk")
	spec["paused"] = true // want lostwrite/copy-write
	_, err = c.Update(ctx, u, metav1.UpdateOptions{})
	return err
}

func labelsAreSetAfterTheLoopUnsafe(u *unstructured.Unstructured, keys []string) {
	labels := u.GetLabels()
	for _, key := range keys {
		labels[key] = "yes" // want lostwrite/copy-write
	}
}

func otherFieldIsSetMeanwhileUnsafe(u *unstructured.Unstructured) error {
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
