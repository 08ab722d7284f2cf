package informercopy

import (
	"context"
	"encoding/json"
	"slices"
	"sort"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/listers"
)

func decoderFillsItsLastArgument(lister listers.FerryNamespaceLister, decoder runtime.Decoder, data []byte) {
	ferry, _ := lister.Get("dawn")
	_, _, _ = decoder.Decode(data, nil, ferry) // want informercopy/cache-write
}

// limit: a decoder is followed into the fields of a struct that its own function fills
func decodingReusesABorrowedMap(lister listers.FerryNamespaceLister, data []byte) error {
	ferry, _ := lister.Get("dawn")
	return json.Unmarshal(data, &struct{ Fares map[string]string }{ferry.Spec.Fares}) // want informercopy/cache-write
}

func metadataAccessorSetsAField(lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	return meta.NewAccessor().SetUID(ferry, "") // want informercopy/cache-write
}

func insertMayShiftInPlace(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	return slices.Insert(ferry.Spec.Stops, 0, "home") // want informercopy/cache-write
}

type stopOrder struct{ stops []string }

func (o *stopOrder) Len() int           { return len(o.stops) }
func (o *stopOrder) Less(i, j int) bool { return o.stops[i] < o.stops[j] }
func (o *stopOrder) Swap(i, j int)      { o.stops[i], o.stops[j] = o.stops[j], o.stops[i] }

func sorterHoldsACachedSlice(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	sort.Sort(&stopOrder{ferry.Spec.Stops}) // want informercopy/cache-write
}

func newStore() cache.Store { return cache.NewStore(cache.MetaNamespaceKeyFunc) }

// A lookout has a store that a reflector fills, and one of its own.
type lookout struct{ seen, expected cache.Store }

func newLookout() *lookout { return &lookout{seen: newStore(), expected: newStore()} }

// limit: a store that a function is given is taken for the cache
func (l *lookout) watch(ctx context.Context, source cache.ListerWatcher) {
	cache.NewReflector(source, &api.Ferry{}, l.seen, 0).RunWithContext(ctx)
}

func (l *lookout) storeThatAReflectorFills() {
	for _, obj := range l.seen.List() {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	}
}

// limit: a store that a function is given is taken for the cache
func (l *lookout) listAllOfAPrivateStore() error {
	return cache.ListAll(l.expected, labels.Everything(), func(obj any) { obj.(*api.Ferry).Spec.Paused = true })
}
