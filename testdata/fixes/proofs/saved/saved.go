// Package saved has writers of two fields of a cached object, and no other reader of either.
package saved

import (
	"context"
	"sort"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"fixtures/api"
	"fixtures/api/listers"
)

type updater interface {
	Update(ctx context.Context, ferry *api.Ferry, opts metav1.UpdateOptions) (*api.Ferry, error)
}

func ChangeIsSavedSafe(ctx context.Context, lister listers.FerryNamespaceLister, ferries updater) error {
	ferry, err := lister.Get("dawn")
	if err != nil {
		return err
	}
	ferry.Spec.Capacity = 11 // want informercopy/cache-write
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func SortedSliceIsReadThroughTheObjectSafe(lister listers.FerryNamespaceLister) string {
	ferry, _ := lister.Get("dawn")
	stops := ferry.Spec.Stops
	sort.Strings(stops) // want informercopy/cache-write
	return ferry.Spec.Stops[0]
}
