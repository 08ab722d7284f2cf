package informercopy

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/dynamic/dynamiclister"
	corelisters "k8s.io/client-go/listers/core/v1"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func typedGetLabels(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	ferry.GetLabels()["pier"] = "north" // want informercopy/cache-write
}

func typedGetOwnerReferences(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	owners := ferry.GetOwnerReferences()
	owners[0].Name = "fleet" // want informercopy/cache-write
}

func unstructuredGetLabels(lister dynamiclister.Lister) map[string]string {
	u, _ := lister.Get("dawn")
	selector := u.GetLabels()
	delete(selector, "pier")
	return selector
}

func metaAccessor(lister cache.GenericLister) error {
	obj, _ := lister.Get("dawn")
	accessor, err := meta.Accessor(obj)
	if err != nil {
		return err
	}
	accessor.SetResourceVersion("") // want informercopy/cache-write
	return nil
}

func metadataAccessorLabels(lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	current, err := meta.NewAccessor().Labels(ferry)
	delete(current, "pier") // want informercopy/cache-write
	return err
}

func partialObjectMetadata(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	partial := meta.AsPartialObjectMetadata(ferry)
	partial.Name = "dusk"
	partial.Labels["pier"] = "north" // want informercopy/cache-write
}

func labelSetConversion(lister listers.FerryNamespaceLister) labels.Selector {
	ferry, _ := lister.Get("dawn")
	set := labels.Set(ferry.GetLabels())
	set["pier"] = "north" // want informercopy/cache-write
	return set.AsSelector()
}

func labelsMerged(lister listers.FerryNamespaceLister) labels.Selector {
	ferry, _ := lister.Get("dawn")
	set := labels.Merge(ferry.Labels, nil)
	set["pier"] = "north"
	return set.AsSelector()
}

func labelSelectorBuiltFromLabels(lister listers.FerryNamespaceLister) *metav1.LabelSelector {
	ferry, _ := lister.Get("dawn")
	selector := metav1.SetAsLabelSelector(ferry.Labels)
	selector.MatchLabels["pier"] = "north"
	return selector
}

func controllerOfNoCopy(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	metav1.GetControllerOfNoCopy(ferry).Name = "fleet" // want informercopy/cache-write
}

func controllerOf(lister listers.FerryNamespaceLister) *metav1.OwnerReference {
	ferry, _ := lister.Get("dawn")
	owner := metav1.GetControllerOf(ferry)
	owner.Name = "fleet"
	return owner
}

func foundStatusCondition(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	if ready := meta.FindStatusCondition(ferry.Status.Conditions, "Ready"); ready != nil {
		ready.Reason = "Retried" // want informercopy/cache-write
	}
}

func typedSetterKeepsCachedMap(lister listers.FerryNamespaceLister) *corev1.Pod {
	ferry, _ := lister.Get("dawn")
	pod := &corev1.Pod{}
	pod.SetLabels(ferry.Labels)
	pod.Labels["role"] = "crew" // want informercopy/cache-write
	return pod
}

func unstructuredSetterCopiesCachedMap(lister listers.FerryNamespaceLister) (*unstructured.Unstructured, error) {
	ferry, _ := lister.Get("dawn")
	u := &unstructured.Unstructured{}
	u.SetLabels(ferry.Labels)
	return u, unstructured.SetNestedField(u.Object, "crew", "metadata", "labels", "role")
}

func applyConfigurationCopiesLabels(lister listers.FerryNamespaceLister) *coreapply.PodApplyConfiguration {
	ferry, _ := lister.Get("dawn")
	return coreapply.Pod("crew", "harbor").WithLabels(ferry.Labels).WithLabels(map[string]string{"role": "crew"})
}

func extractedApplyConfiguration(lister corelisters.ConfigMapNamespaceLister) (*coreapply.ConfigMapApplyConfiguration, error) {
	cached, _ := lister.Get("timetable")
	owned, err := coreapply.ExtractConfigMap(cached, "harbor")
	if err != nil {
		return nil, err
	}
	owned.Data["last"] = "23:00"
	return owned, nil
}

func itemsOfUncopiedList(ctx context.Context, c client.Reader) error {
	list := &api.FerryList{}
	if err := c.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	items, err := meta.ExtractList(list)
	for _, item := range items {
		item.(*api.Ferry).Labels["pier"] = "north" // want informercopy/cache-write
	}
	return err
}

func eachItemOfUncopiedList(ctx context.Context, c client.Reader) error {
	list := &api.FerryList{}
	if err := c.List(ctx, list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	return meta.EachListItem(list, func(item runtime.Object) error {
		ferry := item.(*api.Ferry)
		ferry.Spec.Paused = true
		ferry.Labels["pier"] = "north" // want informercopy/cache-write
		return nil
	})
}
