package informercopy

import (
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/api/listers"
)

func twoListsJoined(lister listers.FerryLister) {
	north, _ := lister.Ferries("north").List(labels.Everything())
	south, _ := lister.Ferries("south").List(labels.Everything())
	for _, ferry := range append(north, south...) {
		delete(ferry.Annotations, "hold") // want informercopy/cache-write
	}
}

func throughLocalMap(lister listers.FerryLister) {
	ferries, _ := lister.List(labels.Everything())
	byRoute := map[string]*api.Ferry{}
	for _, ferry := range ferries {
		byRoute[ferry.Spec.Route] = ferry
	}
	delete(byRoute, "closed")
	byRoute["coastal"].Spec.Paused = true // want informercopy/cache-write
}

func copiesThroughLocalMap(lister listers.FerryLister) {
	ferries, _ := lister.List(labels.Everything())
	byRoute := map[string]*api.Ferry{}
	for _, ferry := range ferries {
		byRoute[ferry.Spec.Route] = ferry.DeepCopy()
	}
	byRoute["coastal"].Spec.Paused = true
}

type crossing struct {
	cached, draft *api.Ferry
	delayed       bool
}

func throughStructField(lister listers.FerryNamespaceLister) *crossing {
	ferry, _ := lister.Get("dawn")
	trip := &crossing{cached: ferry, draft: ferry.DeepCopy()}
	trip.delayed = true
	trip.draft.Spec.Paused = true
	trip.cached.Spec.Paused = true // want informercopy/cache-write
	return trip
}

func planCrossings(lister listers.FerryLister, names []string) []*crossing {
	ferries, _ := lister.List(labels.Everything())
	byName := map[string]*api.Ferry{}
	for _, ferry := range ferries {
		byName[ferry.Name] = ferry
	}
	var plan []*crossing
	for _, name := range names {
		plan = append(plan, &crossing{cached: byName[name]})
	}
	return plan
}

func throughMapSliceAndFieldOutOfHelper(lister listers.FerryLister, names []string) {
	for _, trip := range planCrossings(lister, names) {
		trip.delayed = true
		trip.cached.Spec.Paused = true // want informercopy/cache-write
	}
}

type watchbill struct {
	lister listers.FerryNamespaceLister
	last   *api.Ferry
}

// limit: the bound on alternatives is reached in this function itself.
func (r *watchbill) rotate(a, b, c, d, e, f, g, h, i, j, k, l, m *api.Ferry) *api.Ferry {
	r.last.Status.Trips++
	r.last, _ = r.lister.Get("next")
	return []*api.Ferry{a, b, c, d, e, f, g, h, i, j, k, l, m}[r.last.Status.Trips]
}

// limit: the excuse goes by the loop around the call.
func earlierRoundOfACallPastABound(r *watchbill, f *api.Ferry) {
	for range 2 {
		r.rotate(f, f, f, f, f, f, f, f, f, f, f, f, f) // excused informercopy/blurred-round
	}
}

// limit: the bound on alternatives is reached in this function itself.
func countNext(next func() *api.Ferry, a, b, c, d, e, f, g, h, i, j, k, l, m *api.Ferry) *api.Ferry {
	ferry := next()
	ferry.Status.Trips++
	return []*api.Ferry{a, b, c, d, e, f, g, h, i, j, k, l, m}[ferry.Status.Trips]
}

// limit: the excuse goes by the loop around the call.
func callPastABoundIsHandedTheRead(lister listers.FerryNamespaceLister, f *api.Ferry) {
	next := func() *api.Ferry {
		ferry, _ := lister.Get("next")
		return ferry
	}
	for range 2 {
		countNext(next, f, f, f, f, f, f, f, f, f, f, f, f, f) // want informercopy/cache-write
	}
}
