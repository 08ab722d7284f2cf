package informercopy

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/dynamic/dynamiclister"
	"k8s.io/client-go/tools/cache"

	"fixtures/api"
	"fixtures/api/listers"
	"fixtures/api/v1beta1"
)

func setNestedField(lister dynamiclister.Lister) error {
	u, _ := lister.Get("dawn")
	return unstructured.SetNestedField(u.Object, true, "spec", "paused") // want informercopy/cache-write
}

func removeNestedField(lister dynamiclister.Lister) {
	u, _ := lister.Get("dawn")
	unstructured.RemoveNestedField(u.UnstructuredContent(), "status") // want informercopy/cache-write
}

func cachedValueSetIntoNewObject(lister dynamiclister.Lister) (*unstructured.Unstructured, error) {
	cached, _ := lister.Get("dawn")
	u := &unstructured.Unstructured{Object: map[string]any{}}
	if err := unstructured.SetNestedField(u.Object, cached.Object["spec"], "spec"); err != nil {
		return nil, err
	}
	return u, unstructured.SetNestedField(u.Object, true, "spec", "paused")
}

func nestedFieldNoCopy(lister dynamiclister.Lister) (any, error) {
	u, _ := lister.Get("dawn")
	spec, _, err := unstructured.NestedFieldNoCopy(u.Object, "spec")
	spec.(map[string]any)["paused"] = true // want informercopy/cache-write
	return spec, err
}

func nestedMapIsACopy(lister dynamiclister.Lister) (map[string]any, error) {
	u, _ := lister.Get("dawn")
	spec, _, err := unstructured.NestedMap(u.Object, "spec")
	spec["paused"] = true
	return spec, err
}

func contentIndexedByHand(lister dynamiclister.Lister) {
	u, _ := lister.Get("dawn")
	u.Object["spec"].(map[string]any)["paused"] = true // want informercopy/cache-write
}

func structCopyOfUnstructured(lister dynamiclister.Lister) *unstructured.Unstructured {
	cached, _ := lister.Get("dawn")
	u := *cached
	u.SetName("dusk") // want informercopy/cache-write
	return &u
}

func contentSetOnNewWrapper(lister dynamiclister.Lister) *unstructured.Unstructured {
	cached, _ := lister.Get("dawn")
	u := &unstructured.Unstructured{}
	u.SetUnstructuredContent(cached.Object)
	u.SetName("dusk") // want informercopy/cache-write
	return u
}

func toUnstructuredOfUnstructured(lister dynamiclister.Lister) error {
	cached, _ := lister.Get("dawn")
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(cached)
	if err != nil {
		return err
	}
	delete(content, "status") // want informercopy/cache-write
	return nil
}

func toUnstructuredOfTyped(lister listers.FerryNamespaceLister) (map[string]any, error) {
	cached, _ := lister.Get("dawn")
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(cached)
	delete(content, "status")
	return content, err
}

func fetchRewrapped(lister cache.GenericLister, name string) (*unstructured.Unstructured, error) {
	obj, err := lister.Get(name)
	if err != nil {
		return nil, err
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, err
	}
	return &unstructured.Unstructured{Object: content}, nil
}

func rewrappedByHelper(lister cache.GenericLister) error {
	u, err := fetchRewrapped(lister, "dawn")
	if err != nil {
		return err
	}
	u.SetLabels(map[string]string{"pier": "north"}) // want informercopy/cache-write
	return nil
}

func rewrappedByHelperThenCopied(lister cache.GenericLister) error {
	u, err := fetchRewrapped(lister, "dawn")
	if err != nil {
		return err
	}
	u = u.DeepCopy()
	u.SetLabels(map[string]string{"pier": "north"})
	return nil
}

func fromUnstructuredIsACopy(lister dynamiclister.Lister) (*api.Ferry, error) {
	cached, _ := lister.Get("dawn")
	ferry := &api.Ferry{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(cached.Object, ferry); err != nil {
		return nil, err
	}
	ferry.Labels["pier"] = "north"
	return ferry, nil
}

func fromUnstructuredIntoIt(lister listers.FerryNamespaceLister, content map[string]any) error {
	ferry, _ := lister.Get("dawn")
	return runtime.DefaultUnstructuredConverter.FromUnstructured(content, ferry) // want informercopy/cache-write
}

func schemeConvertOfUnstructured(lister dynamiclister.Lister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	u := &unstructured.Unstructured{}
	if err := scheme.Convert(cached, u, nil); err != nil {
		return err
	}
	u.SetName("dusk") // want informercopy/cache-write
	return nil
}

func schemeConvertOfTyped(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	u := &unstructured.Unstructured{}
	if err := scheme.Convert(cached, u, nil); err != nil {
		return err
	}
	u.SetName("dusk")
	return nil
}

func unsafeConvertToVersion(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	converted, err := scheme.UnsafeConvertToVersion(cached, api.GroupVersion)
	if err != nil {
		return err
	}
	converted.(*api.Ferry).Labels["pier"] = "north" // want informercopy/cache-write
	return nil
}

func convertToVersion(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	converted, err := scheme.ConvertToVersion(cached, api.GroupVersion)
	if err != nil {
		return err
	}
	converted.(*api.Ferry).Labels["pier"] = "north"
	return nil
}

// Generated conversions hand maps and slices over as they are.
func schemeConvertAcrossVersions(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	old := &v1beta1.Ferry{}
	if err := scheme.Convert(cached, old, nil); err != nil {
		return err
	}
	old.Spec.Seats = 200
	old.Labels["pier"] = "north" // want informercopy/cache-write
	return nil
}

func schemeConvertToTheSameKind(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	ferry := &api.Ferry{}
	if err := scheme.Convert(cached, ferry, nil); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	return nil
}

func describe(object any) string { return fmt.Sprint(object) }

func storeHoldsTypedOrUnstructuredObjects(informer cache.SharedIndexInformer) {
	for _, object := range informer.GetIndexer().List() {
		if ferry, ok := object.(*api.Ferry); ok {
			ferry.Labels["pier"] = "north" // want informercopy/cache-write
		} else if u, ok := object.(*unstructured.Unstructured); ok {
			describe(u)
		}
	}
}
