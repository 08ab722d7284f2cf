// Package copyinglister holds a lister that satisfies a generated interface
// and hands out copies. It stands apart so that it is no candidate for the
// lister calls of the other fixtures.
package copyinglister

import (
	"k8s.io/apimachinery/pkg/labels"

	"fixtures/api"
	"fixtures/api/listers"
)

type copyingLister struct{ cached listers.FerryNamespaceLister }

var _ listers.FerryNamespaceLister = copyingLister{}

func (l copyingLister) Get(name string) (*api.Ferry, error) {
	ferry, err := l.cached.Get(name)
	return ferry.DeepCopy(), err
}

func (l copyingLister) List(selector labels.Selector) ([]*api.Ferry, error) {
	ferries, err := l.cached.List(selector)
	copies := make([]*api.Ferry, len(ferries))
	for i, ferry := range ferries {
		copies[i] = ferry.DeepCopy()
	}
	return copies, err
}

func getFromWrapper(lister copyingLister) {
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true
}

func listFromWrapper(lister copyingLister) {
	ferries, _ := lister.List(labels.Everything())
	for _, ferry := range ferries {
		ferry.Spec.Paused = true
	}
}

// limit: a lister that a function is given is taken for the cache
func wrapperHeldAsGeneratedInterface(cached listers.FerryNamespaceLister) {
	var lister listers.FerryNamespaceLister = copyingLister{cached}
	ferry, _ := lister.Get("dawn")
	ferry.Spec.Paused = true
}

func wrapperBypassed(lister copyingLister) {
	ferry, _ := lister.cached.Get("dawn")
	ferry.Spec.Paused = true // want informercopy/cache-write
}
