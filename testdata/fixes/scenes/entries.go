package scenes

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func labelValueHasASpaceUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	metav1.SetMetaDataLabel(&ferry.ObjectMeta, "pier", "north pier")
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func annotationValueHasASpaceSafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Annotations["harbor.example.com/pier"] = "north pier"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func annotationKeyHasTwoPrefixesUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Annotations["harbor/north/pier"] = "4"
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func labelValueIsComputedUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, pier string) error {
	labels := u.GetLabels()
	labels["pier"] = "north/" + pier // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func callerPassesNoLabelValueUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, pier string) error {
	labels := u.GetLabels()
	labels["pier"] = pier // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func passesAnAddress(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	return callerPassesNoLabelValueUnsafe(ctx, c, u, "https://north.example.com")
}

func callerPassesALabelValueSafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, pier string) error {
	labels := u.GetLabels()
	labels["pier"] = pier // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func passesAName(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	return callerPassesALabelValueSafe(ctx, c, u, "north")
}
