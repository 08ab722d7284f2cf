package informercopy

import (
	"fixtures/api"
	"fixtures/api/listers"
)

// placement: a finding stands at the call of a closure that a helper has made
func closureThatCallsItselfWrites(lister listers.FerryNamespaceLister) {
	var relabel func(ferry *api.Ferry, tries int)
	relabel = func(ferry *api.Ferry, tries int) {
		if tries > 0 {
			relabel(ferry, tries-1)
		}
		ferry.Labels["pier"] = "north" // want informercopy/cache-write
	}
	ferry, _ := lister.Get("dawn")
	relabel(ferry, 3)
}

func closureThatCallsItselfReadsTheCacheOnTheWay(lister listers.FerryNamespaceLister) {
	var relabel func(ferry *api.Ferry)
	relabel = func(ferry *api.Ferry) {
		ferry.Labels["pier"] = "north" // want informercopy/cache-write
		if next, err := lister.Get(ferry.Labels["next"]); err == nil {
			relabel(next)
		}
	}
	relabel(&api.Ferry{})
}

func closureThatCallsItselfWithCopies(lister listers.FerryNamespaceLister) {
	var relabel func(ferry *api.Ferry)
	relabel = func(ferry *api.Ferry) {
		ferry.Labels["pier"] = "north"
		if next, err := lister.Get(ferry.Labels["next"]); err == nil {
			relabel(next.DeepCopy())
		}
	}
	relabel(&api.Ferry{})
}
