package fixes

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

// limit: the kind of the edit depends on where the statements stand.
func versionIsKeptForLaterUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	version, base := ferry.GetResourceVersion(), client.MergeFrom(ferry)
	ferry.Spec.Route = "north"
	return version, c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func retriedByRecursionUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, again bool) error {
	base := client.MergeFrom(ferry)
	ferry.Spec.Route = "north"
	if err := c.Patch(ctx, ferry, base); err == nil || !again { // want mergefrom/same-base
		return err
	}
	return retriedByRecursionUnsafe(ctx, c, ferry, false)
}

// limit: the kind of the edit depends on where the statements stand.
func helperThatIsTriedTwiceUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := client.MergeFrom(ferry)
	ferry.Spec.Route = "north"
	return c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func tryTwice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if helperThatIsTriedTwiceUnsafe(ctx, c, ferry) != nil {
		return helperThatIsTriedTwiceUnsafe(ctx, c, ferry)
	}
	return nil
}

// limit: the kind of the edit depends on where the statements stand.
func guardIsALibraryCallUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := client.MergeFrom(ferry)
	if !labels.Set(ferry.Labels).Has("captain") {
		ferry.Labels["captain"] = "ada"
	}
	return c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func untypedTwinIsSavedLaterUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, twin *unstructured.Unstructured) error {
	base := client.MergeFrom(ferry)
	ferry.Spec.Route = "north"
	if err := c.Patch(ctx, ferry, base); err != nil { // want mergefrom/same-base
		return err
	}
	return c.Update(ctx, twin)
}

// limit: the kind of the edit depends on where the statements stand.
func statusOfABuiltInKindUnsafe(ctx context.Context, c client.Client, pod *corev1.Pod) error {
	pod.Status.Message = "boarding"
	if err := c.Update(ctx, pod); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, pod)
}

// limit: the kind of the edit depends on where the statements stand.
func finalizerDependsOnTheDefaultUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Default() // want specmutation/spec-saved
	if ferry.Spec.Route == "" {
		return nil
	}
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry)
}

// limit: the kind of the edit depends on where the statements stand.
func wholeSpecIsReturnedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) (api.FerrySpec, error) {
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	err := c.Update(ctx, ferry)
	return ferry.Spec, err
}

// limit: the kind of the edit depends on where the statements stand.
func timestampGoesWithTheChangeUnsafe(pod *corev1.Pod) bool {
	before := pod.Status
	pod.Status.Conditions[0] = corev1.PodCondition{Type: corev1.PodReady, LastProbeTime: metav1.Now()}
	return equality.Semantic.DeepEqual(before, pod.Status) // want aliascompare/always-equal
}

// limit: the kind of the edit depends on where the statements stand.
func quantityIsComparedByReflectionUnsafe(pod *corev1.Pod) bool {
	before := pod.Spec
	pod.Spec.Containers[0].Name = pod.Spec.Volumes[0].EmptyDir.SizeLimit.String()
	return reflect.DeepEqual(before, pod.Spec) // want aliascompare/always-equal
}

// limit: the kind of the edit depends on where the statements stand.
func lastEntryMayBeDeletedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := client.MergeFrom(ferry)
	delete(ferry.Spec.Fares, "winter")
	return c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func wholeMapIsReplacedUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	base := client.MergeFrom(ferry)
	ferry.Spec.Fares = map[string]string{"adult": "9"}
	return c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func changeComesFromAnotherCopyUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	earlier, base := ferry.DeepCopy(), client.MergeFrom(ferry)
	ferry.Spec.Capacity = earlier.Spec.Capacity * 2
	return c.Patch(ctx, ferry, base) // want mergefrom/same-base
}

// limit: the kind of the edit depends on where the statements stand.
func oldListIsWrittenAfterTheReplyUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, stops []string) error {
	ferry.Status.Visited = stops
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	stops[0] = ""
	return c.Status().Update(ctx, ferry)
}

// limit: the kind of the edit depends on where the statements stand.
func changeIsComputedUnsafe(ferry *api.Ferry) bool {
	before := ferry.Spec
	before.Fares["adult"] += "0"
	return reflect.DeepEqual(before, ferry.Spec) // want aliascompare/always-equal
}
