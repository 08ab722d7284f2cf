package fixes

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/listers"
)

func flagship(lister listers.FerryNamespaceLister) (*api.Ferry, error) { return lister.Get("dawn") }

func wrapperFillsInForTheCallersObject(lister listers.FerryNamespaceLister, fleet map[string]*api.Ferry) (err error) {
	ferry := fleet["dawn"]
	if ferry == nil {
		ferry, err = flagship(lister)
		if err != nil {
			return err
		}
		fleet["dawn"] = ferry
	}
	ferry.Spec.Paused = true // want informercopy/cache-write
	return nil
}

func metadataOf(lister cache.GenericLister, name string) (metav1.Object, error) {
	obj, err := lister.Get(name)
	if err != nil {
		return nil, err
	}
	return obj.(metav1.Object), nil
}

func wrapperReturnsTheMetadataInterface(lister cache.GenericLister) error {
	obj, err := metadataOf(lister, "dawn")
	if err != nil {
		return err
	}
	delete(obj.GetLabels(), "pier") // want informercopy/cache-write
	return nil
}

func objectMetaOf(lister listers.FerryNamespaceLister, name string) metav1.Object {
	ferry, _ := lister.Get(name)
	return &ferry.ObjectMeta
}

func wrapperReturnsAPartOfTheObjectNoEdit(lister listers.FerryNamespaceLister) {
	obj := objectMetaOf(lister, "dawn")
	delete(obj.GetLabels(), "pier") // want informercopy/cache-write
}
