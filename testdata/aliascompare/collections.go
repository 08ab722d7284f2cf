package aliascompare

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
)

func editedMapComparedWithItsGetter(ferry *api.Ferry) bool {
	annotations := ferry.GetAnnotations()
	annotations["hold"] = "true"
	return reflect.DeepEqual(annotations, ferry.GetAnnotations()) // want aliascompare/always-equal
}

func editedMapOfUnstructuredComparedWithItsGetter(u *unstructured.Unstructured) {
	annotations := u.GetAnnotations()
	annotations["hold"] = "true"
	if !reflect.DeepEqual(annotations, u.GetAnnotations()) {
		u.SetAnnotations(annotations)
	}
}

func sameMapInMapsEqual(ferry *api.Ferry, extra map[string]string) bool {
	old := ferry.Labels
	maps.Copy(ferry.Labels, extra)
	return maps.Equal(old, ferry.Labels) // want aliascompare/always-equal
}

func clonedMapInMapsEqual(ferry *api.Ferry, extra map[string]string) bool {
	old := maps.Clone(ferry.Labels)
	maps.Copy(ferry.Labels, extra)
	return maps.Equal(old, ferry.Labels)
}

func mapReplacedByMerge(ferry *api.Ferry, extra map[string]string) bool {
	old := ferry.Labels
	ferry.Labels = labels.Merge(old, extra)
	return maps.Equal(old, ferry.Labels)
}

func sameSliceSortedInPlace(ferry *api.Ferry) bool {
	old := ferry.Spec.Stops
	slices.Sort(ferry.Spec.Stops)
	return slices.Equal(old, ferry.Spec.Stops) // want aliascompare/always-equal
}

func clonedSliceThenSortedInPlace(ferry *api.Ferry) bool {
	old := slices.Clone(ferry.Spec.Stops)
	slices.Sort(ferry.Spec.Stops)
	return slices.Equal(old, ferry.Spec.Stops)
}

func clonedSliceSharesPointees(ferry *api.Ferry) bool {
	old := slices.Clone(ferry.Spec.Decks)
	ferry.Spec.Decks[0].Ramp.Lowered = true
	return reflect.DeepEqual(old, ferry.Spec.Decks) // want aliascompare/always-equal
}
