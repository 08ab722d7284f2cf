package informercopy

import (
	"context"
	"sync"
	"sync/atomic"

	"k8s.io/client-go/util/workqueue"

	"fixtures/api"
	"fixtures/api/listers"
)

func throughALocalChannel(lister listers.FerryNamespaceLister, closed chan struct{}) {
	arrivals := make(chan *api.Ferry, 1)
	flagship, _ := lister.Get("flagship")
	arrivals <- flagship
	select {
	case ferry := <-arrivals:
		ferry.Status.Phase = "Arrived" // want informercopy/cache-write
	case <-closed:
	}
}

func copyThroughALocalChannel(lister listers.FerryNamespaceLister) {
	arrivals := make(chan *api.Ferry, 1)
	flagship, _ := lister.Get("flagship")
	arrivals <- flagship.DeepCopy()
	(<-arrivals).Status.Phase = "Arrived"
}

func throughAWorkQueue(lister listers.FerryNamespaceLister, queue workqueue.TypedRateLimitingInterface[*api.Ferry]) {
	flagship, _ := lister.Get("flagship")
	queue.AddRateLimited(flagship)
	ferry, _ := queue.Get()
	ferry.Status.Phase = "Arrived" // want informercopy/cache-write
}

func throughASyncMap(lister listers.FerryNamespaceLister, berths *sync.Map) {
	flagship, _ := lister.Get("flagship")
	berths.Store("north", flagship)
	berths.Range(func(_, moored any) bool {
		moored.(*api.Ferry).Status.Phase = "Moored" // want informercopy/cache-write
		return true
	})
}

func throughAnAtomicPointer(lister listers.FerryNamespaceLister, latest *atomic.Pointer[api.Ferry]) {
	flagship, _ := lister.Get("flagship")
	latest.Store(flagship)
	latest.Load().Status.Phase = "Latest" // want informercopy/cache-write
}

type (
	sailingKey struct{}
	draftKey   struct{}
)

func withSailing(ctx context.Context, ferry *api.Ferry) context.Context {
	return context.WithValue(ctx, sailingKey{}, ferry)
}

func sailingIn(ctx context.Context) *api.Ferry { return ctx.Value(sailingKey{}).(*api.Ferry) }

func throughAContext(ctx context.Context, lister listers.FerryNamespaceLister) {
	flagship, _ := lister.Get("flagship")
	ctx = context.WithValue(withSailing(ctx, flagship), draftKey{}, flagship.DeepCopy())
	ctx.Value(draftKey{}).(*api.Ferry).Status.Phase = "Planned"
	sailingIn(ctx).Status.Phase = "Sailing" // want informercopy/cache-write
}
