package informercopy

import (
	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/informercopy/shipyard"
)

// A registry hides its cache behind a function that the analysis cannot follow.
type registry struct {
	load func(name string) *api.Ferry
}

//aliaslint:cached
func (r *registry) shared(name string) *api.Ferry { return r.load(name) }

//aliaslint:cached shallow
func (r *registry) shallow(name string) *api.Ferry { return r.load(name) }

func (r *registry) unmarked(name string) *api.Ferry { return r.load(name) }

func markedCached(r *registry) {
	r.shared("dawn").Spec.Paused = true // want informercopy/cache-write
}

func markedCachedThenCopied(r *registry) {
	r.shared("dawn").DeepCopy().Spec.Paused = true
}

func markedShallow(r *registry) {
	ferry := r.shallow("dawn")
	ferry.Spec.Paused = true
	ferry.Labels["pier"] = "north" // want informercopy/cache-write
}

func notMarked(r *registry) {
	r.unmarked("dawn").Spec.Paused = true
}

// The directive overrides what the body shows.
//
//aliaslint:fresh
func fromPrivateLister(lister listers.FerryNamespaceLister) *api.Ferry {
	ferry, _ := lister.Get("dawn")
	return ferry
}

func markedFresh(lister listers.FerryNamespaceLister) {
	fromPrivateLister(lister).Spec.Paused = true
}

func interfaceMethodsMarkedInAnotherPackage(archive shipyard.Archive) error {
	ferry, err := archive.Peek("dawn")
	if err != nil {
		return err
	}
	archive.Duplicate(ferry).Spec.Paused = true
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}
