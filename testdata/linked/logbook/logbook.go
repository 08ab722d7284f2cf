// Package logbook keeps cached objects in one call, and uses them in another.
package logbook

import (
	"sync"

	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"

	"fixtures/api"
	"fixtures/api/listers"
)

type entry struct{ ferry, draft *api.Ferry }

type shelf[T any] struct{ items []T }

func (s *shelf[T]) put(item T) { s.items = append(s.items, item) }
func (s *shelf[T]) first() T   { return s.items[0] }

// A Logbook follows an informer.
type Logbook struct {
	entries  map[string]*entry
	arrivals chan *api.Ferry
	queue    workqueue.TypedInterface[*api.Ferry]
	berths   sync.Map
	fares    map[string]string
	shared   shelf[*api.Ferry]
	copies   shelf[*api.Ferry]
}

// New returns a logbook that informer fills.
func New(informer cache.SharedInformer) *Logbook {
	l := empty()
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: l.added})
	return l
}

func empty() *Logbook {
	return &Logbook{entries: map[string]*entry{}, arrivals: make(chan *api.Ferry), queue: workqueue.NewTyped[*api.Ferry]()}
}

func (l *Logbook) added(obj any) {
	ferry := obj.(*api.Ferry)
	l.entries[ferry.Name] = &entry{ferry: ferry, draft: ferry.DeepCopy()}
	l.arrivals <- ferry
	l.queue.Add(ferry)
	l.berths.Store(ferry.Name, ferry)
	l.fares = ferry.Spec.Fares
	l.shared.put(ferry)
	l.copies.put(ferry.DeepCopy())
}

// limit: the finding stands in the function that takes the object from its holder.
func (l *Logbook) fieldOfAnEntry(name string) {
	l.entries[name].draft.Status.Phase = "Logged"
	l.entries[name].ferry.Status.Phase = "Logged" // want informercopy/cache-write
}

func (l *Logbook) receivedFromAChannel() {
	for ferry := range l.arrivals {
		ferry.Status.Trips++ // want informercopy/cache-write
	}
}

func (l *Logbook) takenFromAQueue() {
	ferry, _ := l.queue.Get()
	ferry.Status.Trips++ // want informercopy/cache-write
}

func (l *Logbook) copiedAfterTheQueue() {
	ferry, _ := l.queue.Get()
	ferry = ferry.DeepCopy()
	ferry.Status.Trips++
}

func (l *Logbook) loadedFromASyncMap(name string) {
	if moored, ok := l.berths.Load(name); ok {
		moored.(*api.Ferry).Status.Trips++ // want informercopy/cache-write
	}
}

func (l *Logbook) partOfAnObject() {
	delete(l.fares, "winter") // want informercopy/cache-write
}

func (l *Logbook) twoUsesOfAGenericType() {
	l.copies.first().Status.Trips++
	l.shared.first().Status.Trips++ // want informercopy/cache-write
}

func (l *Logbook) ownEntriesChange(name string) {
	delete(l.entries, name)
	l.entries["spare"] = &entry{}
}

var flagship *api.Ferry

func chooseFlagship(lister listers.FerryNamespaceLister) { flagship, _ = lister.Get("aurora") }

func packageLevelVariable() {
	flagship.Spec.Paused = true // want informercopy/cache-write
}

// A voyage lives for one call, and its caller decides what it holds.
type voyage struct{ ferry *api.Ferry }

func (v *voyage) board(lister listers.FerryNamespaceLister) { v.ferry, _ = lister.Get("aurora") }
func (v *voyage) depart()                                   { v.ferry.Status.Phase = "Sailing" }

func shortLivedStructs(lister listers.FerryNamespaceLister, own *api.Ferry) string {
	(&voyage{own}).depart()
	var planned voyage
	planned.board(lister)
	return planned.ferry.Spec.Route
}
