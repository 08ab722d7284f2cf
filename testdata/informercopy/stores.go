package informercopy

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/informers"
)

func storeGetByKey(informer cache.SharedInformer, key string) error {
	obj, exists, err := informer.GetStore().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	ferry := obj.(*api.Ferry)
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func storeGetByKeyThenCopy(informer cache.SharedInformer, key string) error {
	obj, exists, err := informer.GetStore().GetByKey(key)
	if err != nil || !exists {
		return err
	}
	ferry := obj.(*api.Ferry).DeepCopy()
	ferry.Spec.Paused = true
	return nil
}

func storeGet(store cache.Store, like *api.Ferry) error {
	obj, _, err := store.Get(like)
	if ferry, ok := obj.(*api.Ferry); ok {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func storeList(store cache.Store) {
	for _, obj := range store.List() {
		switch obj := obj.(type) {
		case *api.Ferry:
			obj.Spec.Paused = true // want informercopy/cache-write
		case *corev1.Node:
			obj.DeepCopy().Spec.Unschedulable = true
		}
	}
}

func storeListReversed(store cache.Store) []any {
	objects := store.List()
	slices.Reverse(objects)
	return objects
}

func indexerByIndex(informer cache.SharedIndexInformer) error {
	objects, err := informer.GetIndexer().ByIndex("route", "coastal")
	for _, obj := range objects {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func indexerIndex(indexer cache.Indexer, like *api.Ferry) error {
	objects, err := indexer.Index("route", like)
	for _, obj := range objects {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func typedIndexerByTypedIndex(informer informers.FerryInformer) error {
	ferries, err := informer.TypedInformer().GetTypedIndexer().ByTypedIndex("route", "coastal")
	for _, ferry := range ferries {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func typedIndexerTypedIndex(indexer cache.TypedIndexer[*api.Ferry], like *api.Ferry) error {
	ferries, err := indexer.TypedIndex("route", like)
	for _, ferry := range ferries {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func listAllCallback(store cache.Store) error {
	return cache.ListAll(store, labels.Everything(), func(obj any) {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	})
}

func listAllByNamespaceCallback(indexer cache.Indexer) error {
	return cache.ListAllByNamespace(indexer, "harbor", labels.Everything(), func(obj any) {
		addDefaultFare(obj.(*api.Ferry).Spec) // want informercopy/cache-write
	})
}

func listAllByNamespaceCallbackCopies(indexer cache.Indexer) error {
	return cache.ListAllByNamespace(indexer, "harbor", labels.Everything(), func(obj any) {
		addDefaultFare(obj.(*api.Ferry).DeepCopy().Spec)
	})
}

func addDefaultFare(spec api.FerrySpec) { spec.Fares["adult"] = "12" }

func mutationCacheGetByKey(mutations cache.MutationCache, key string) error {
	obj, exists, err := mutations.GetByKey(key)
	if exists {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func mutationCacheByIndex(mutations cache.MutationCache) error {
	objects, err := mutations.ByIndex("route", "coastal")
	for _, obj := range objects {
		obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	}
	return err
}

func writeBeforeMutation(mutations cache.MutationCache, name string) {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}}
	ferry.Spec.Paused = true
	mutations.Mutation(ferry)
}

// limit: a store that a function is given is taken for the cache
func privateLocalStore(ferry *api.Ferry) error {
	store := cache.NewStore(cache.MetaNamespaceKeyFunc)
	if err := store.Add(ferry.DeepCopy()); err != nil {
		return err
	}
	for _, obj := range store.List() {
		obj.(*api.Ferry).Spec.Paused = true
	}
	return nil
}

// A logbook owns its store: no informer feeds it.
type logbook struct{ entries cache.Store }

func newLogbook() *logbook {
	return &logbook{entries: cache.NewStore(cache.MetaNamespaceKeyFunc)}
}

func (l *logbook) privateStoreInField(key string) error {
	obj, exists, err := l.entries.GetByKey(key)
	if exists {
		obj.(*api.Ferry).Status.Trips++
	}
	return err
}
