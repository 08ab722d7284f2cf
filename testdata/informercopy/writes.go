package informercopy

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/dynamic/dynamiclister"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/listers"
)

func fieldStore(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Schedule.Last = "23:00" // want informercopy/cache-write
}

func wholeStatusStore(lister listers.FerryNamespaceLister, status api.FerryStatus) {
	ferry, _ := lister.Get("dawn")
	ferry.Status = status // want informercopy/cache-write
}

func wholeObjectStore(lister listers.FerryNamespaceLister, other *api.Ferry) {
	ferry, _ := lister.Get("dawn")
	*ferry = *other // want informercopy/cache-write
}

func eachWriteIsReported(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Status.DockedAt = nil // want informercopy/cache-write
	ferry.Status.Trips++        // want informercopy/cache-write
}

func elementStore(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Stops[0] = "north" // want informercopy/cache-write
}

func pointeeStore(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	*ferry.Spec.Crew = 8 // want informercopy/cache-write
}

func deepStore(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Template.OwnerReferences[0].Controller = nil // want informercopy/cache-write
}

func mapWrite(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	fares := ferry.Spec.Fares
	fares["adult"] = "12" // want informercopy/cache-write
}

func mapDelete(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	delete(ferry.Annotations, "hold") // want informercopy/cache-write
}

func mapClear(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	clear(ferry.Spec.Fares) // want informercopy/cache-write
}

func appendStoredBack(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Finalizers = append(ferry.Finalizers, api.Finalizer) // want informercopy/cache-write
}

func appendToNewSlice(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	stops := append([]string{"depot"}, ferry.Spec.Stops...)
	stops[0] = "north"
	return stops
}

// limit: a slice counts as cut short only in the function that cuts it
func filterInPlace(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	open := ferry.Spec.Stops[:0]
	for _, stop := range ferry.Spec.Stops {
		if stop != "closed" {
			open = append(open, stop) // want informercopy/cache-write
		}
	}
	return open
}

func copyIntoCachedSlice(lister listers.FerryNamespaceLister, stops []string) {
	ferry, _ := lister.Get("dawn")
	copy(ferry.Spec.Stops, stops) // want informercopy/cache-write
}

func copyOutOfCachedSlice(lister listers.FerryNamespaceLister, stops []string) {
	ferry, _ := lister.Get("dawn")
	copy(stops, ferry.Spec.Stops)
}

func metadataSetter(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.SetFinalizers(nil) // want informercopy/cache-write
}

// placement: informercopy/fills-in-kind
func typeMetaSetter(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.GetObjectKind().SetGroupVersionKind(api.GroupVersion.WithKind("Ferry")) // want informercopy/cache-write
}

func statusMethodThatWrites(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Status.MarkReady() // want informercopy/cache-write
}

func statusMethodThatReads(lister listers.FerryNamespaceLister) bool {
	ferry, _ := lister.Get("dawn")
	return ferry.Status.IsReady()
}

func clientUpdateDecodesIntoIt(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return c.Update(ctx, ferry) // want informercopy/cache-write
}

func clientPatchDecodesIntoIt(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister, patch []byte) error {
	ferry, _ := lister.Get("dawn")
	return c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, patch)) // want informercopy/cache-write
}

func clientGetDecodesIntoIt(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry) // want informercopy/cache-write
}

func clientDeleteLeavesItAlone(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return c.Delete(ctx, ferry)
}

func cachedObjectAsPatchBase(ctx context.Context, c client.Client, lister listers.FerryNamespaceLister) error {
	cached, _ := lister.Get("dawn")
	ferry := cached.DeepCopy()
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(cached))
}

func clientsetUpdateLeavesItAlone(ctx context.Context, ferries clientset.FerryInterface, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	ferry, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func builtInClientsetUpdateLeavesItAlone(ctx context.Context, nodes coreclient.NodeInterface, lister corelisters.NodeLister) error {
	node, _ := lister.Get("pier")
	_, err := nodes.Update(ctx, node, metav1.UpdateOptions{})
	return err
}

func dynamicClientUpdateLeavesItAlone(ctx context.Context, resources dynamic.ResourceInterface, lister dynamiclister.Lister) error {
	u, _ := lister.Get("dawn")
	u, err := resources.Update(ctx, u, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	u.SetManagedFields(nil)
	return nil
}

func restResultDecodesIntoIt(result rest.Result, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return result.Into(ferry) // want informercopy/cache-write
}

// limit: a test of a field says nothing of it in another function
func emptyKindIsFilledIn(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	if ferry.Kind == "" {
		ferry.Kind = "Ferry" // excused informercopy/fills-in-kind
	}
}

func addKind(ferry *api.Ferry) { ferry.SetGroupVersionKind(api.GroupVersion.WithKind("Ferry")) }

func helperOnlyAddsTheKind(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	addKind(ferry) // excused informercopy/fills-in-kind
}

// placement: informercopy/fills-in-kind
func kindIsAddedBesideAnotherChange(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	addKind(ferry)           // want informercopy/cache-write
	ferry.Spec.Paused = true // want informercopy/cache-write
}
