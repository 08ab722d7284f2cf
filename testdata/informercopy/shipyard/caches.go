package shipyard

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
)

// A Fleet is a typed facade over an informer's store.
type Fleet struct{ store cache.Store }

// NewFleet returns the facade for informer.
func NewFleet(informer cache.SharedInformer) *Fleet { return &Fleet{store: informer.GetStore()} }

// Lookup returns the cached ferry, or nil.
func (f *Fleet) Lookup(key string) *api.Ferry {
	obj, exists, err := f.store.GetByKey(key)
	if err != nil || !exists {
		return nil
	}
	return obj.(*api.Ferry)
}

// Checkout returns a copy of the cached ferry, or nil.
func (f *Fleet) Checkout(key string) *api.Ferry { return f.Lookup(key).DeepCopy() }

// A TimetableClient sounds as if it called the API server.
type TimetableClient interface {
	Fetch(ctx context.Context, name string) (*corev1.ConfigMap, error)
}

// NewTimetableClient returns a client that reads from lister.
func NewTimetableClient(lister corelisters.ConfigMapNamespaceLister) TimetableClient {
	return timetables{lister}
}

type timetables struct {
	lister corelisters.ConfigMapNamespaceLister
}

func (t timetables) Fetch(_ context.Context, name string) (*corev1.ConfigMap, error) {
	return t.lister.Get(name)
}

// An Archive has no implementation in sight; directives say what it returns.
type Archive interface {
	//aliaslint:cached
	Peek(name string) (*api.Ferry, error)

	//aliaslint:fresh
	Duplicate(ferry *api.Ferry) *api.Ferry
}

// Watches collects handlers, to register them with an informer later.
type Watches struct{ handlers []cache.ResourceEventHandler }

// Add keeps h.
func (w *Watches) Add(h cache.ResourceEventHandler) { w.handlers = append(w.handlers, h) }
