package informercopy

import (
	"slices"
	"sort"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"fixtures/api"
	"fixtures/informercopy/shipyard"
)

func handlerLiterals(informer cache.SharedInformer) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			obj.(*api.Ferry).Status.Phase = "Seen" // want informercopy/cache-write
		},
		UpdateFunc: func(oldObj, newObj any) {
			oldObj.(*api.Ferry).ResourceVersion = "" // want informercopy/cache-write
			newObj.(*api.Ferry).ResourceVersion = "" // want informercopy/cache-write
		},
		DeleteFunc: func(obj any) {
			if ferry, ok := obj.(*api.Ferry); ok {
				ferry.Status.Phase = "Gone" // want informercopy/cache-write
			}
		},
	})
	return err
}

func handlerLiteralsThatCopyOrRead(informer cache.SharedInformer, seen map[string]*api.Ferry) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			ferry := obj.(*api.Ferry).DeepCopy()
			ferry.Status.Phase = "Seen"
			seen[ferry.Name] = ferry
		},
		DeleteFunc: func(obj any) {
			if ferry, ok := obj.(*api.Ferry); ok {
				delete(seen, ferry.Name)
			}
		},
	})
	return err
}

var detailedHandler = cache.ResourceEventHandlerDetailedFuncs{
	AddFunc: func(obj any, initial bool) {
		obj.(*api.Ferry).Spec.Paused = initial // want informercopy/cache-write
	},
}

func filteringHandler(next cache.ResourceEventHandler) cache.ResourceEventHandler {
	return cache.FilteringResourceEventHandler{
		FilterFunc: func(obj any) bool {
			ferry := obj.(*api.Ferry)
			ferry.Default() // want informercopy/cache-write
			return ferry.Spec.Route == "coastal"
		},
		Handler: next,
	}
}

func tombstoneHandler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{
		DeleteFunc: func(obj any) {
			if tombstone, ok := obj.(cache.DeletedFinalStateUnknown); ok {
				tombstone.Obj.(*api.Ferry).Status.Phase = "Gone" // want informercopy/cache-write
			}
		},
	}
}

type dispatcher struct {
	queue workqueue.TypedInterface[string]
}

func (d *dispatcher) register(informer cache.SharedInformer) error {
	_, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
		AddFunc:    d.boundMethodAsHandler,
		UpdateFunc: d.boundMethodThatReads,
		DeleteFunc: namedFunctionAsHandler,
	})
	return err
}

func (d *dispatcher) boundMethodAsHandler(obj any) {
	ferry := obj.(*api.Ferry)
	ferry.Status.Phase = "Queued" // want informercopy/cache-write
	d.queue.Add(ferry.Name)
}

func (d *dispatcher) boundMethodThatReads(_, obj any) {
	d.queue.Add(obj.(*api.Ferry).Name)
}

func namedFunctionAsHandler(obj any) {
	if ferry, ok := obj.(*api.Ferry); ok {
		pause(ferry) // want informercopy/cache-write
	}
}

func handlerSignatureNeverRegistered(obj any) {
	obj.(*api.Ferry).Spec.Paused = true
}

type tracker struct{ last *api.Ferry }

var _ cache.ResourceEventHandler = (*tracker)(nil)

func (t *tracker) OnAdd(obj any, _ bool) {
	obj.(*api.Ferry).Status.Phase = "Seen" // want informercopy/cache-write
}

func (t *tracker) OnUpdate(_, obj any) {
	ferry := obj.(*api.Ferry).DeepCopy()
	ferry.Status.Phase = "Seen"
	t.last = ferry
}

func (t *tracker) OnDelete(any) { t.last = nil }

func handlerGivenToProjectFactory(watches *shipyard.Watches) {
	watches.Add(cache.ResourceEventHandlerFuncs{
		AddFunc: func(obj any) {
			obj.(*api.Ferry).Status.Phase = "Seen" // want informercopy/cache-write
		},
	})
}

func indexFunctions(informer cache.SharedIndexInformer) error {
	return informer.AddIndexers(cache.Indexers{
		"sortsCachedSlice": func(obj any) ([]string, error) {
			stops := obj.(*api.Ferry).Spec.Stops
			sort.Strings(stops) // want informercopy/cache-write
			return stops, nil
		},
		"sortsClone": func(obj any) ([]string, error) {
			stops := slices.Clone(obj.(*api.Ferry).Spec.Stops)
			sort.Strings(stops)
			return stops, nil
		},
	})
}

func transformFunction(informer cache.SharedInformer) error {
	return informer.SetTransform(func(obj any) (any, error) {
		if ferry, ok := obj.(*api.Ferry); ok {
			ferry.ManagedFields = nil
		}
		return obj, nil
	})
}
