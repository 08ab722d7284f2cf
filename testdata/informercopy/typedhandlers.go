package informercopy

import (
	"slices"

	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/informers"
)

func typedHandlerLiterals(informer cache.TypedSharedIndexInformer[*api.Ferry]) error {
	_, err := informer.AddTypedEventHandler(cache.TypedResourceEventHandlerFuncs[*api.Ferry]{
		AddFunc: func(ferry *api.Ferry) {
			ferry.Status.Phase = "Seen" // want informercopy/cache-write
		},
		UpdateFunc: func(_, ferry *api.Ferry) {
			ferry = ferry.DeepCopy()
			ferry.Status.Phase = "Seen"
		},
		DeleteFunc: func(deleted cache.DeletedObject[*api.Ferry]) {
			if deleted.OptionalObj != nil {
				deleted.OptionalObj.Status.Phase = "Gone" // want informercopy/cache-write
			}
		},
	})
	return err
}

func typedHandlerThroughGeneratedAliases(informer informers.FerryInformer) error {
	_, err := informer.TypedInformer().AddTypedEventHandler(informers.FerryHandlerFuncs{
		UpdateFunc: func(old, _ *api.Ferry) {
			old.ResourceVersion = "" // want informercopy/cache-write
		},
		DeleteFunc: func(deleted informers.DeletedFerry) {
			if deleted.FinalStateUnknown != nil {
				pause(deleted.FinalStateUnknown.Obj.(*api.Ferry)) // want informercopy/cache-write
			}
		},
	})
	return err
}

var typedDetailedHandler = cache.TypedResourceEventHandlerDetailedFuncs[*api.Ferry]{
	AddFunc: func(ferry *api.Ferry, initial bool) {
		ferry.Spec.Paused = initial // want informercopy/cache-write
	},
}

func typedFilteringHandler(next cache.TypedResourceEventHandler[*api.Ferry]) cache.TypedResourceEventHandler[*api.Ferry] {
	return cache.TypedFilteringResourceEventHandler[*api.Ferry]{
		FilterFunc: func(ferry *api.Ferry) bool {
			ferry.Default() // want informercopy/cache-write
			return ferry.Spec.Route == "coastal"
		},
		Handler: next,
	}
}

type typedTracker struct{ trips int32 }

var _ cache.TypedResourceEventHandler[*api.Ferry] = (*typedTracker)(nil)

func (t *typedTracker) OnAdd(ferry *api.Ferry, _ bool) {
	ferry.Status.Trips = t.trips // want informercopy/cache-write
}

func (t *typedTracker) OnUpdate(_, ferry *api.Ferry) { t.trips = ferry.Status.Trips }

func (t *typedTracker) OnDelete(informers.DeletedFerry) { t.trips = 0 }

func typedIndexFunctions(informer informers.FerryInformer) error {
	return informer.TypedInformer().AddTypedIndexers(informers.FerryIndexers{
		"sortsCachedSlice": func(ferry *api.Ferry) ([]string, error) {
			slices.Sort(ferry.Spec.Stops) // want informercopy/cache-write
			return ferry.Spec.Stops, nil
		},
		"sortsNewSlice": func(ferry *api.Ferry) ([]string, error) {
			return slices.Sorted(slices.Values(ferry.Spec.Stops)), nil
		},
	})
}
