// Package crossplane holds fixtures for Crossplane's finalizers, applicators
// and metadata helpers.
package crossplane

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func finalizerHidesAnUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := resource.NewAPIFinalizer(c, api.Finalizer).AddFinalizer(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func finalizerAddedBeforeTheChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := resource.NewAPIFinalizer(c, api.Finalizer).AddFinalizer(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return c.Status().Update(ctx, ferry)
}

func applicatorHidesAPatch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := resource.NewAPIPatchingApplicator(c).Apply(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func applicatorDecodesIntoCachedObject(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return resource.NewAPIUpdatingApplicator(c).Apply(ctx, ferry) // want informercopy/cache-write
}

func addLabelsWritesInPlace(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := *ferry
	meta.AddLabels(ferry, map[string]string{"pier": "north"})
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/shallow-base
}

func addLabelsSetsBackOnUnstructured(u *unstructured.Unstructured) {
	meta.AddLabels(u, map[string]string{"pier": "north"})
}

func removeFinalizerFromCachedObject(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	meta.RemoveFinalizer(ferry, api.Finalizer) // want informercopy/cache-write
}

func metadataOfCachedObjectOnlyRead(lister listers.FerryNamespaceLister) bool {
	ferry, _ := lister.Get("dawn")
	return meta.FinalizerExists(ferry, api.Finalizer) && !meta.WasDeleted(ferry)
}
