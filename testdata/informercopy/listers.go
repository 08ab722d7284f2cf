package informercopy

import (
	"context"
	"slices"
	"sort"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic/dynamiclister"
	genericlisters "k8s.io/client-go/listers"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/metadata/metadatalister"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/api/informers"
	"fixtures/api/listers"
)

func generatedListerGet(lister listers.FerryLister, namespace, name string) error {
	ferry, err := lister.Ferries(namespace).Get(name)
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func generatedListerGetThenCopy(lister listers.FerryLister, namespace, name string) error {
	cached, err := lister.Ferries(namespace).Get(name)
	if err != nil {
		return err
	}
	ferry := cached.DeepCopy()
	ferry.Spec.Paused = true
	return nil
}

func generatedListerList(lister listers.FerryLister) error {
	ferries, err := lister.List(labels.Everything())
	if err != nil {
		return err
	}
	for _, ferry := range ferries {
		ferry.Spec.Paused = true // want informercopy/cache-write
	}
	return nil
}

func listerExpansionMethod(lister listers.FerryLister) error {
	ferries, err := lister.OnRoute("coastal")
	if err != nil {
		return err
	}
	for i := range ferries {
		ferries[i].Spec.Paused = true // want informercopy/cache-write
	}
	return nil
}

func builtInLister(lister corelisters.NodeLister, name string) error {
	node, err := lister.Get(name)
	if err != nil {
		return err
	}
	node.Spec.Unschedulable = true // want informercopy/cache-write
	return nil
}

func builtInNamespaceLister(lister corelisters.SecretLister, key types.NamespacedName) error {
	secret, err := lister.Secrets(key.Namespace).Get(key.Name)
	if err != nil {
		return err
	}
	secret.Data["token"] = nil // want informercopy/cache-write
	return nil
}

func listerFromInformer(informer informers.FerryInformer, name string) error {
	ferry, err := informer.Lister().Ferries("harbor").Get(name)
	if err != nil {
		return err
	}
	ferry.Status.Trips++ // want informercopy/cache-write
	return nil
}

func resourceIndexer(indexer genericlisters.ResourceIndexer[*api.Ferry], name string) error {
	ferry, err := indexer.Get(name)
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func genericLister(lister cache.GenericLister, name string) error {
	obj, err := lister.ByNamespace("harbor").Get(name)
	if err != nil {
		return err
	}
	obj.(*api.Ferry).Spec.Paused = true // want informercopy/cache-write
	return nil
}

func genericListerThenDeepCopyObject(lister cache.GenericLister, name string) error {
	obj, err := lister.Get(name)
	if err != nil {
		return err
	}
	ferry := obj.DeepCopyObject().(*api.Ferry)
	ferry.Spec.Paused = true
	return nil
}

func dynamicLister(lister dynamiclister.Lister, name string) error {
	u, err := lister.Namespace("harbor").Get(name)
	if err != nil {
		return err
	}
	u.SetLabels(map[string]string{"pier": "north"}) // want informercopy/cache-write
	return nil
}

func dynamicListerThenCopy(lister dynamiclister.Lister, name string) error {
	u, err := lister.Get(name)
	if err != nil {
		return err
	}
	u = u.DeepCopy()
	u.SetLabels(map[string]string{"pier": "north"})
	return nil
}

func metadataLister(lister metadatalister.Lister, name string) error {
	var obj metav1.Object
	obj, err := lister.Get(name)
	if err != nil {
		return err
	}
	delete(obj.GetLabels(), "pier") // want informercopy/cache-write
	return nil
}

func listedSliceSorted(lister listers.FerryLister) ([]*api.Ferry, error) {
	ferries, err := lister.List(labels.Everything())
	sort.Slice(ferries, func(i, j int) bool { return ferries[i].Name < ferries[j].Name })
	return ferries, err
}

func listedSliceFilteredInPlace(lister listers.FerryLister) ([]*api.Ferry, error) {
	ferries, err := lister.List(labels.Everything())
	sailing := ferries[:0]
	for _, ferry := range ferries {
		if !ferry.Spec.Paused {
			sailing = append(sailing, ferry)
		}
	}
	return slices.DeleteFunc(sailing, func(f *api.Ferry) bool { return f.Spec.Crew == nil }), err
}

func listedSliceAppendedTo(lister listers.FerryLister, extra *api.Ferry) ([]*api.Ferry, error) {
	ferries, err := lister.List(labels.Everything())
	ferries = append(ferries, extra)
	ferries[0], ferries[len(ferries)-1] = extra, ferries[0]
	return ferries, err
}

func listedElementReplacedByCopy(lister listers.FerryLister) ([]*api.Ferry, error) {
	ferries, err := lister.List(labels.Everything())
	for i := range ferries {
		ferries[i] = ferries[i].DeepCopy()
		ferries[i].Spec.Paused = true
	}
	return ferries, err
}

func typedClientsetResult(ctx context.Context, ferries clientset.FerryInterface, name string) error {
	ferry, err := ferries.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// A driftLister is a lister in name only: it builds what it returns.
type driftLister struct{}

func (driftLister) Get(name string) (*api.Ferry, error) {
	return &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}}, nil
}

func listerInNameOnly(lister driftLister, name string) error {
	ferry, err := lister.Get(name)
	if err != nil {
		return err
	}
	ferry.Spec.Paused = true
	return nil
}
