package fixes

import (
	"reflect"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/api/listers"
)

func twoChangesAreHiddenUnsafe(ferry *api.Ferry, seen string) bool {
	old := ferry.Labels
	ferry.Labels["pier"] = "north"
	ferry.Labels["seen"] = seen
	return reflect.DeepEqual(old, ferry.Labels) // want aliascompare/always-equal
}

type tide struct{ Levels map[string]float64 }

func levelMayBeNaNUnsafe(t *tide, level float64) bool {
	old := t.Levels
	t.Levels["north"] = level
	return reflect.DeepEqual(old, t.Levels) // want aliascompare/always-equal
}

func pointerIsLookedUpNoEdit(lister listers.FerryNamespaceLister, moored []*api.Ferry) bool {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true // want informercopy/cache-write
	return slices.Contains(moored, ferry)
}

func listsAreJoinedUnsafe(lister listers.FerryLister, selectors []labels.Selector) {
	var all []*api.Ferry
	for _, selector := range selectors {
		some, _ := lister.List(selector)
		all = append(all, some...)
	}
	for _, ferry := range all {
		ferry.Spec.Capacity++ // want informercopy/cache-write
	}
}

func writtenUnderALockUnsafe(lister listers.FerryNamespaceLister, mu *sync.Mutex) {
	ferry, _ := lister.Get("dawn")
	mu.Lock()
	ferry.Spec.Capacity++ // want informercopy/cache-write
	mu.Unlock()
}

func objectIsATemplateUnsafe(u *unstructured.Unstructured) *unstructured.Unstructured {
	made := u.DeepCopy()
	u.GetLabels()["pier"] = "south" // want lostwrite/copy-write
	return made
}

func nestedMapIsMadeAnewUnsafe(u *unstructured.Unstructured) error {
	fares, _, err := unstructured.NestedStringMap(u.Object, "spec", "fares")
	if fares == nil {
		fares = map[string]string{}
	}
	fares["adult"] = "9" // want lostwrite/copy-write
	return err
}
