// Package sorted has the one reader of a cached list.
package sorted

import (
	"sort"

	"fixtures/api/listers"
)

func OneSliceIsSortedSafe(lister listers.FerryNamespaceLister) ([]string, string) {
	ferry, _ := lister.Get("dawn")
	stops := ferry.Spec.Stops
	sort.Strings(stops) // want informercopy/cache-write
	return stops, ferry.Name
}
