package mergefrom

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func snapshotAfterChange(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ferry.Spec.Paused = true
	base := ferry.DeepCopy()
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/late-base
}

func snapshotInlineAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Annotations["hold"] = "true"
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func snapshotBetweenTwoChanges(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Status.Phase = "Docked"
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/late-base
}

func snapshotAfterConditionalChange(ctx context.Context, c client.Client, ferry *api.Ferry, storm bool) error {
	if storm {
		ferry.Spec.Paused = true
	}
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func snapshotAfterAddFinalizer(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if !controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return nil
	}
	return c.Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
}

func snapshotByDeepCopyIntoAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	var base api.Ferry
	ferry.DeepCopyInto(&base)
	return c.Patch(ctx, ferry, client.MergeFrom(&base)) // want mergefrom/late-base
}

func snapshotOfUnstructuredAfterChange(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	if err := unstructured.SetNestedField(u.Object, true, "spec", "paused"); err != nil {
		return err
	}
	return c.Patch(ctx, u, client.MergeFrom(u.DeepCopy())) // want mergefrom/late-base
}

func earlierChangeAlreadySaved(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	base := ferry.DeepCopy()
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func nameSetBeforeGet(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{}
	ferry.Name = name
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return err
	}
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func identitySetBeforeSnapshot(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	ferry.SetNamespace(key.Namespace)
	ferry.SetName(key.Name)
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func snapshotInEveryIteration(ctx context.Context, c client.Client, ferry *api.Ferry, stops []string) error {
	for _, stop := range stops {
		base := ferry.DeepCopy()
		ferry.Status.Visited = append(ferry.Status.Visited, stop)
		if err := c.Status().Patch(ctx, ferry, client.MergeFrom(base)); err != nil {
			return err
		}
	}
	return nil
}

func noChangeAsVersionCheck(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return c.Patch(ctx, ferry, client.MergeFromWithOptions(ferry.DeepCopy(), client.MergeFromWithOptimisticLock{}))
}

func deferredPatchUnderSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	base := ferry.DeepCopy()
	defer func() {
		err = errors.Join(err, c.Status().Patch(ctx, ferry, client.MergeFrom(base)))
	}()
	ferry.Status.Phase = "Docked"
	return nil
}

func deferredCallTakesSnapshotAtOnce(ctx context.Context, c client.Client, ferry *api.Ferry) {
	defer c.Status().Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy()))
	ferry.Status.Phase = "Docked"
}

func deferredClosureTakesSnapshotLate(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	defer func() {
		err = c.Status().Patch(ctx, ferry, client.MergeFrom(ferry.DeepCopy())) // want mergefrom/late-base
	}()
	ferry.Status.Phase = "Docked"
	return nil
}

func changeThroughMapFetchedBeforeSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	annotations := ferry.GetAnnotations()
	base := ferry.DeepCopy()
	annotations["hold"] = "true"
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func changeThroughAnotherName(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	spec := &ferry.Spec
	base := ferry.DeepCopy()
	spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func changeThroughCallback(ctx context.Context, c client.Client, ferry *api.Ferry, change func()) error {
	base := ferry.DeepCopy()
	change()
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

func changeInClosureDeclaredBeforeSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	pause := func() { ferry.Spec.Paused = true }
	base := ferry.DeepCopy()
	pause()
	return c.Patch(ctx, ferry, client.MergeFrom(base))
}

// The reply also erases the capacity, but one cause gets one finding.
//
// placement: mergefrom/prepared-spec
func lateChangeReadAfterThePatch(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Spec.Capacity = 200
	base := ferry.DeepCopy()
	ferry.Annotations["version"] = "2"
	if err := c.Patch(ctx, ferry, client.MergeFrom(base)); err != nil { // want mergefrom/late-base
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func patchPhase(ctx context.Context, c client.Client, ferry *api.Ferry, phase string) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Status.Phase = phase
	return c.Status().Patch(ctx, ferry, patch)
}

func helperPatchesAChangeOfItsOwn(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	clear(ferry.Status.Visited)
	return patchPhase(ctx, c, ferry, "Docked") // excused mergefrom/helper-snapshot
}

func replyConvertedBackIsNoChange(ctx context.Context, c client.Client, ferry *api.Ferry, reply *unstructured.Unstructured) error {
	if err := c.Scheme().Convert(reply, ferry, nil); err != nil {
		return err
	}
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, patch) // excused mergefrom/conversion writeback/conversion
}

func checkVersion(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return c.Patch(ctx, ferry, client.MergeFromWithOptions(ferry.DeepCopy(), client.MergeFromWithOptimisticLock{}))
}

func helperOnlyChecksTheVersion(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Route = "coastal"
	return checkVersion(ctx, c, ferry)
}

// placement: sharedmap/meant-for-owner
func newTicket(ferry *api.Ferry) *corev1.ConfigMap {
	labels := ferry.Labels
	labels["ferry"] = ferry.Name // want sharedmap/parent
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Labels: labels}}
}

func builderChangesABorrowedMapByAccident(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := c.Create(ctx, newTicket(ferry)); err != nil {
		return err
	}
	base := ferry.DeepCopy()
	ferry.Spec.Paused = true
	return c.Patch(ctx, ferry, client.MergeFrom(base)) // excused mergefrom/borrowed-map writeback/borrowed-map
}

func patchPier(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Labels["pier"] = "north"
	return c.Patch(ctx, ferry, patch)
}

func finalizerLeftToAHelperWithItsOwnBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return patchPier(ctx, c, ferry) // want mergefrom/late-base
}

func changedMapIsPutBackAfterTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	labels := ferry.GetLabels()
	if labels == nil {
		labels = map[string]string{}
	}
	labels["pier"] = "north"
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.SetLabels(labels)
	return c.Patch(ctx, ferry, patch) // want mergefrom/late-base
}

// limit: all elements of a slice or map are one location
func elementIsChangedBeforeItIsCopied(ctx context.Context, c client.Client, fleet []*api.Ferry) error {
	flagship := fleet[0]
	flagship.Spec.Paused = true
	return c.Patch(ctx, flagship.DeepCopy(), client.MergeFrom(flagship)) // want mergefrom/late-base
}

// placement: mergefrom/prepared-spec
func specIsNormalisedAboveADeferredPatch(ctx context.Context, c client.Client, ferry *api.Ferry) {
	if ferry.Spec.Route == "" {
		ferry.Spec.Route = "coastal"
	}
	ferry.Spec.Route += "-line"
	patch := client.MergeFrom(ferry.DeepCopy())
	defer func() { _ = c.Patch(ctx, ferry, patch) }() // excused mergefrom/prepared-spec
	ferry.Labels["pier"] = "north"
}

func finalizerIsRemovedOnlyOnTheOtherBranch(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if ferry.DeletionTimestamp.IsZero() {
		controllerutil.AddFinalizer(ferry, api.Finalizer)
	}
	patch := client.MergeFrom(ferry.DeepCopy())
	if !ferry.DeletionTimestamp.IsZero() {
		controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	}
	return c.Patch(ctx, ferry, patch) // want mergefrom/late-base
}
