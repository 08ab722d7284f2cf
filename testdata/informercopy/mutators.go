package informercopy

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sort"

	"dario.cat/mergo"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/finalizer"
	"sigs.k8s.io/yaml"

	"fixtures/api"
	"fixtures/api/listers"
)

func addFinalizer(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	controllerutil.AddFinalizer(ferry, api.Finalizer) // want informercopy/cache-write
}

func containsFinalizer(lister listers.FerryNamespaceLister) bool {
	ferry, _ := lister.Get("dawn")
	return controllerutil.ContainsFinalizer(ferry, api.Finalizer)
}

func finalize(ctx context.Context, finalizers finalizer.Finalizers, lister listers.FerryNamespaceLister) error {
	ferry, _ := lister.Get("dawn")
	_, err := finalizers.Finalize(ctx, ferry) // want informercopy/cache-write
	return err
}

func cachedObjectIsControlled(lister listers.FerryNamespaceLister, owner client.Object, scheme *runtime.Scheme) error {
	ferry, _ := lister.Get("dawn")
	return controllerutil.SetControllerReference(owner, ferry, scheme) // want informercopy/cache-write
}

func cachedObjectIsOwner(lister listers.FerryNamespaceLister, pod *corev1.Pod, scheme *runtime.Scheme) error {
	ferry, _ := lister.Get("dawn")
	return controllerutil.SetControllerReference(ferry, pod, scheme)
}

func removeOwnerReferenceFromStructCopy(lister listers.FerryNamespaceLister, owner client.Object, scheme *runtime.Scheme) error {
	cached, _ := lister.Get("dawn")
	ferry := *cached
	return controllerutil.RemoveOwnerReference(owner, &ferry, scheme) // want informercopy/cache-write
}

func setStatusCondition(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionTrue)) // want informercopy/cache-write
}

func setStatusConditionOnSliceVariable(lister listers.FerryNamespaceLister) []metav1.Condition {
	ferry, _ := lister.Get("dawn")
	conditions := ferry.Status.Conditions
	meta.SetStatusCondition(&conditions, api.Ready(metav1.ConditionTrue)) // want informercopy/cache-write
	return conditions
}

func removeStatusCondition(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	meta.RemoveStatusCondition(&ferry.Status.Conditions, "Ready") // want informercopy/cache-write
}

func removeStatusConditionFromSliceVariable(lister listers.FerryNamespaceLister) []metav1.Condition {
	ferry, _ := lister.Get("dawn")
	conditions := ferry.Status.Conditions
	meta.RemoveStatusCondition(&conditions, "Ready")
	return conditions
}

func setMetaDataAnnotationOnStructCopy(lister listers.FerryNamespaceLister) metav1.ObjectMeta {
	ferry, _ := lister.Get("dawn")
	metadata := ferry.ObjectMeta
	metav1.SetMetaDataAnnotation(&metadata, "hold", "true") // want informercopy/cache-write
	return metadata
}

func schemeDefault(lister listers.FerryNamespaceLister, scheme *runtime.Scheme) {
	ferry, _ := lister.Get("dawn")
	scheme.Default(ferry) // want informercopy/cache-write
}

func jsonDecodedIntoStructCopy(lister listers.FerryNamespaceLister, overrides []byte) (api.FerrySpec, error) {
	ferry, _ := lister.Get("dawn")
	spec := ferry.Spec
	err := json.Unmarshal(overrides, &spec) // want informercopy/cache-write
	return spec, err
}

func yamlDecodedIntoIt(lister listers.FerryNamespaceLister, overrides []byte) error {
	ferry, _ := lister.Get("dawn")
	return yaml.Unmarshal(overrides, ferry) // want informercopy/cache-write
}

func copiedThroughJSON(lister listers.FerryNamespaceLister) (*api.Ferry, error) {
	cached, _ := lister.Get("dawn")
	data, err := json.Marshal(cached)
	if err != nil {
		return nil, err
	}
	ferry := &api.Ferry{}
	if err := json.Unmarshal(data, ferry); err != nil {
		return nil, err
	}
	ferry.Labels["pier"] = "north"
	return ferry, nil
}

func mergedInto(lister listers.FerryNamespaceLister, defaults api.FerrySpec) error {
	ferry, _ := lister.Get("dawn")
	return mergo.Merge(&ferry.Spec, defaults) // want informercopy/cache-write
}

func mergedFrom(lister listers.FerryNamespaceLister) (api.FerrySpec, error) {
	ferry, _ := lister.Get("dawn")
	var spec api.FerrySpec
	err := mergo.Merge(&spec, ferry.Spec)
	return spec, err
}

func sortSlice(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	decks := ferry.Spec.Decks
	sort.Slice(decks, func(i, j int) bool { return decks[i].Name < decks[j].Name }) // want informercopy/cache-write
}

func sortInterface(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	sort.Sort(sort.StringSlice(ferry.Spec.Stops)) // want informercopy/cache-write
}

func slicesDelete(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	return slices.Delete(ferry.Spec.Stops, 0, 1) // want informercopy/cache-write
}

func slicesCompact(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	return slices.Compact(ferry.Status.Visited) // want informercopy/cache-write
}

func slicesCompactOfClone(lister listers.FerryNamespaceLister) []string {
	ferry, _ := lister.Get("dawn")
	return slices.Compact(slices.Clone(ferry.Status.Visited))
}

func mapsCopyInto(lister listers.FerryNamespaceLister, extra map[string]string) {
	ferry, _ := lister.Get("dawn")
	maps.Copy(ferry.Labels, extra) // want informercopy/cache-write
}

func mapsCopyFrom(lister listers.FerryNamespaceLister, all map[string]string) {
	ferry, _ := lister.Get("dawn")
	maps.Copy(all, ferry.Labels)
}

func mapsDeleteFunc(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	maps.DeleteFunc(ferry.Labels, func(_, value string) bool { return value == "" }) // want informercopy/cache-write
}

func deepCopyIntoIt(lister listers.FerryNamespaceLister, status *api.FerryStatus) {
	ferry, _ := lister.Get("dawn")
	status.DeepCopyInto(&ferry.Status) // want informercopy/cache-write
}

func quantityCopiedThenAddedTo(lister listers.FerryNamespaceLister, extra resource.Quantity) resource.Quantity {
	ferry, _ := lister.Get("dawn")
	total := ferry.Spec.Supplies[corev1.ResourceMemory].DeepCopy()
	total.Add(extra)
	return total
}

func quantityAsOperand(lister listers.FerryNamespaceLister) string {
	ferry, _ := lister.Get("dawn")
	var total resource.Quantity
	for _, amount := range ferry.Spec.Supplies {
		total.Add(amount)
	}
	return total.String()
}

func quantityOnlyRead(lister listers.FerryNamespaceLister) (string, int64) {
	ferry, _ := lister.Get("dawn")
	amount := ferry.Spec.Supplies[corev1.ResourceMemory]
	return amount.String(), ferry.Spec.Supplies.Cpu().MilliValue()
}
