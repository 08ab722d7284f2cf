package informercopy

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

type requestQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

func predicateLiterals() predicate.Predicate {
	return predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool {
			e.Object.SetManagedFields(nil) // want informercopy/cache-write
			return true
		},
		UpdateFunc: func(e event.UpdateEvent) bool {
			e.ObjectNew.SetResourceVersion(e.ObjectOld.GetResourceVersion()) // want informercopy/cache-write
			return !equality.Semantic.DeepEqual(e.ObjectOld, e.ObjectNew)
		},
		DeleteFunc: func(e event.DeleteEvent) bool {
			delete(e.Object.GetLabels(), "pier") // want informercopy/cache-write
			return true
		},
	}
}

func predicateThatCopies() predicate.Predicate {
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			changed := e.ObjectNew.DeepCopyObject().(client.Object)
			changed.SetResourceVersion(e.ObjectOld.GetResourceVersion())
			return !equality.Semantic.DeepEqual(e.ObjectOld, changed)
		},
	}
}

// Other handlers see the write, and on a resync the old object is the cached one.
func predicateThatWritesOldObjectAndUndoesIt() predicate.Predicate {
	return predicate.Funcs{
		UpdateFunc: func(e event.UpdateEvent) bool {
			version := e.ObjectOld.GetResourceVersion()
			e.ObjectOld.SetResourceVersion(e.ObjectNew.GetResourceVersion()) // want informercopy/cache-write
			changed := !equality.Semantic.DeepEqual(e.ObjectOld, e.ObjectNew)
			e.ObjectOld.SetResourceVersion(version) // want informercopy/cache-write
			return changed
		},
	}
}

// The object of a generic event is whatever its sender put there.
func predicateOnGenericEvent() predicate.Predicate {
	return predicate.Funcs{
		GenericFunc: func(e event.GenericEvent) bool {
			e.Object.SetNamespace("harbor")
			return true
		},
	}
}

func predicateFromFilter() predicate.Predicate {
	return predicate.NewPredicateFuncs(func(obj client.Object) bool {
		ferry := obj.(*api.Ferry)
		ferry.Default() // want informercopy/cache-write
		return ferry.Spec.Route == "coastal"
	})
}

func typedPredicateFromFilter() predicate.TypedPredicate[*api.Ferry] {
	return predicate.NewTypedPredicateFuncs(func(ferry *api.Ferry) bool {
		ferry.Default() // want informercopy/cache-write
		return ferry.Spec.Route == "coastal"
	})
}

var typedPredicate = predicate.TypedFuncs[*api.Ferry]{
	UpdateFunc: func(e event.TypedUpdateEvent[*api.Ferry]) bool {
		e.ObjectNew.Status.DockedAt = nil // want informercopy/cache-write
		return true
	},
}

type routeChanged struct{ predicate.Funcs }

func (routeChanged) Update(e event.UpdateEvent) bool {
	before, after := e.ObjectOld.(*api.Ferry), e.ObjectNew.(*api.Ferry)
	after.Default() // want informercopy/cache-write
	return before.Spec.Route != after.Spec.Route
}

func eventHandlerLiterals(c client.Client) handler.EventHandler {
	return handler.Funcs{
		CreateFunc: func(ctx context.Context, e event.CreateEvent, _ requestQueue) {
			_ = c.Status().Update(ctx, e.Object) // want informercopy/cache-write
		},
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, queue requestQueue) {
			queue.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(e.ObjectNew)})
		},
	}
}

type tripCounter struct {
	handler.TypedFuncs[*api.Ferry, reconcile.Request]
}

func (tripCounter) Create(_ context.Context, e event.TypedCreateEvent[*api.Ferry], _ requestQueue) {
	e.Object.Status.Trips++ // want informercopy/cache-write
}

func mapFunction() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []reconcile.Request {
		obj.SetNamespace("harbor") // want informercopy/cache-write
		return []reconcile.Request{{NamespacedName: client.ObjectKeyFromObject(obj)}}
	})
}

func mapFunctionThatEditsItsKey() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, obj client.Object) []reconcile.Request {
		key := client.ObjectKeyFromObject(obj)
		key.Namespace = "harbor"
		return []reconcile.Request{{NamespacedName: key}}
	})
}

var typedMapHandler = handler.TypedEnqueueRequestsFromMapFunc(typedMapFunction)

func typedMapFunction(_ context.Context, ferry *api.Ferry) []reconcile.Request {
	slices.Sort(ferry.Spec.Stops) // want informercopy/cache-write
	return []reconcile.Request{{NamespacedName: client.ObjectKey{Name: ferry.Spec.Stops[0]}}}
}

func indexExtractor(ctx context.Context, indexer client.FieldIndexer) error {
	return indexer.IndexField(ctx, &api.Ferry{}, "spec.route", func(obj client.Object) []string {
		ferry := obj.(*api.Ferry)
		ferry.Default() // want informercopy/cache-write
		return []string{ferry.Spec.Route}
	})
}

func indexExtractorReturnsCachedSlice(ctx context.Context, indexer client.FieldIndexer) error {
	return indexer.IndexField(ctx, &api.Ferry{}, "spec.stops", func(obj client.Object) []string {
		return obj.(*api.Ferry).Spec.Stops
	})
}
