// Harbor wires the packages beside it.
package main

import (
	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/linked/harbormaster"
	"fixtures/linked/registry"
)

func main() {
	live := &registry.Sharing{Lister: listers.NewFerryLister(nil).Ferries("harbor")}
	drafts := &registry.Copying{Register: live}
	_ = &harbormaster.Office{
		Live: live, Drafts: drafts, Archive: drafts,
		Clerk:     &registry.Counting{Clerk: &registry.Server{}},
		OnArrival: func(ferry *api.Ferry) { ferry.Status.Trips++ },
	}
}
