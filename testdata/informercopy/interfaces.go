package informercopy

import (
	"fmt"

	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/listers"
)

type inspector interface{ inspect(ferry *api.Ferry) }

type strictInspector struct{}

func (strictInspector) inspect(ferry *api.Ferry) { ferry.Spec.Paused = true }

// A loggingInspector passes the ferry down a chain.
type loggingInspector struct{ next inspector }

func (l loggingInspector) inspect(ferry *api.Ferry) {
	fmt.Println("inspecting", ferry.Name)
	l.next.inspect(ferry)
}

func implementationWrites(lister listers.FerryNamespaceLister, chain inspector) {
	ferry, _ := lister.Get("dawn")
	chain.inspect(ferry) // want informercopy/cache-write
}

type counter interface{ count(ferry *api.Ferry) }

type seatCounter struct{ seats int32 }

func (s *seatCounter) count(ferry *api.Ferry) { s.seats += ferry.Spec.Capacity }

func implementationReads(lister listers.FerryNamespaceLister, c counter) {
	ferry, _ := lister.Get("dawn")
	c.count(ferry)
}

type auditor interface{ audit(ferry *api.Ferry) }

func noImplementationInSight(lister listers.FerryNamespaceLister, a auditor) {
	ferry, _ := lister.Get("dawn")
	a.audit(ferry)
}

// A vessel has no implementation in sight, so its method names decide.
type vessel interface {
	GetManifest() map[string]string
	DeepCopyVessel() vessel
}

func accessorYieldsMemoryOfItsReceiver(lister cache.GenericLister) {
	obj, _ := lister.Get("dawn")
	obj.(vessel).GetManifest()["cargo"] = "none" // want informercopy/cache-write
}

func deepCopyAccessorYieldsFreshMemory(lister cache.GenericLister) {
	obj, _ := lister.Get("dawn")
	obj.(vessel).DeepCopyVessel().GetManifest()["cargo"] = "none"
}

type radioOption interface{ applyTo(*radio) }

type radio struct {
	stops []string
	log   *radioLog
}

type radioLog struct{ calls int }

type withStops []string

func (w withStops) applyTo(r *radio) { r.stops = w }

type withLog struct{ log *radioLog }

func (w withLog) applyTo(r *radio) { r.log = w.log }

func newRadio(options ...radioOption) *radio {
	r := &radio{}
	for _, option := range options {
		option.applyTo(r)
	}
	return r
}

func cachedSliceIsNotTheStructNextToIt(lister listers.FerryNamespaceLister, log *radioLog) {
	ferry, _ := lister.Get("dawn")
	newRadio(withStops(ferry.Spec.Stops), withLog{log}).log.calls++
}

type berthInfo struct {
	Status string
	owner  *api.Ferry
}

func cachedObjectIsNotThePrivateStructBesideIt(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	queue := []any{ferry, &berthInfo{}}
	for _, item := range queue {
		closeBerth(item)
	}
}

func closeBerth(item any) {
	if berth, ok := item.(*berthInfo); ok {
		berth.Status = "closed"
	}
}

type (
	refitOrder struct{ ferry *api.Ferry }
	countOrder struct{ ferry *api.Ferry }
)

// limit: a type test rules out only the candidates whose types its own function knows
func carryOut(order fmt.Stringer) {
	if refit, ok := order.(*refitOrder); ok {
		refit.ferry.Spec.Paused = true
	}
}

func (*refitOrder) String() string { return "refit" }
func (*countOrder) String() string { return "count" }

// limit: a type test rules out only the candidates whose types its own function knows
func calleeWritesOnlyForOneType(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	carryOut(&countOrder{ferry})
	carryOut(&refitOrder{ferry}) // want informercopy/cache-write
}
