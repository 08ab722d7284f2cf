// Package disguised has a second reader of its cache, behind a function value.
package disguised

import (
	"slices"

	"fixtures/api"
	"fixtures/api/listers"
)

type timetable struct{ lister listers.FerryNamespaceLister }

func (t *timetable) orderMayBeLookedForUnsafe(name string) (string, error) {
	ferry, err := t.lister.Get(name)
	if err != nil {
		return "", err
	}
	slices.Sort(ferry.Spec.Stops) // want informercopy/cache-write
	return ferry.Spec.Stops[0], nil
}

func firstStop(find func(string) *api.Ferry) string { return find("ada").Spec.Stops[0] }
