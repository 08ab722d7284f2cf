package fixes

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func setterWaitsForThePatchBaseUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	labels := u.GetLabels()
	labels["pier"] = "south" // want lostwrite/copy-write
	base := u.DeepCopy()
	u.SetFinalizers(nil)
	return c.Patch(ctx, u, client.MergeFrom(base))
}

func callerTakesThePatchBaseNoEdit(u *unstructured.Unstructured) {
	u.GetLabels()["pier"] = "south" // want lostwrite/copy-write
}

func relabelAndRelease(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	callerTakesThePatchBaseNoEdit(u)
	base := u.DeepCopy()
	u.SetFinalizers(nil)
	return c.Patch(ctx, u, client.MergeFrom(base))
}

func setterWouldUndoAGetNoEdit(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	labels := u.GetLabels()
	if err := c.Get(ctx, client.ObjectKeyFromObject(u), u); err != nil {
		return err
	}
	labels["pier"] = "south" // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func pierOf(u *unstructured.Unstructured) string { return u.GetLabels()["pier"] }

func helperReadsTheOldLabelUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, free func(string)) error {
	labels := u.GetLabels()
	labels["pier"] = "south" // want lostwrite/copy-write
	free(pierOf(u))
	return c.Update(ctx, u)
}
