// Package sorted has a reader that needs a cached list to be in order.
package sorted

import (
	"sort"

	"fixtures/api/listers"
)

func anotherFunctionNeedsTheOrderUnsafe(lister listers.FerryNamespaceLister) ([]string, error) {
	ferry, err := lister.Get("ada")
	if err != nil {
		return nil, err
	}
	sort.Strings(ferry.Spec.Stops) // want informercopy/cache-write
	return ferry.Spec.Stops, nil
}

func placeOf(lister listers.FerryNamespaceLister, stop string) int {
	ferry, _ := lister.Get("ada")
	return sort.SearchStrings(ferry.Spec.Stops, stop)
}
