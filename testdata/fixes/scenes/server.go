package scenes

import (
	"context"
	"errors"
	"maps"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/fixes/scenes/barge"
	"fixtures/fixes/scenes/ketch"
)

func fieldBesideRuledOnesUnsafe(ctx context.Context, c client.Client, boat *ketch.Ketch) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Route = "coastal"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func labelOfARuledKindSafe(ctx context.Context, c client.Client, boat *ketch.Ketch) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func updateOfARuledKindUnsafe(ctx context.Context, c client.Client, boat *ketch.Ketch) error {
	old := boat.Labels
	boat.Labels["pier"] = "north"
	if maps.Equal(old, boat.Labels) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, boat)
}

func typeOfFieldIsAnEnumUnsafe(ctx context.Context, c client.Client, boat *ketch.Boat[ketch.Rig]) error {
	patch := client.MergeFrom(boat)
	boat.Spec = "junk"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func typeOfFieldInheritsAMarkerUnsafe(ctx context.Context, c client.Client, boat *ketch.Boat[ketch.SpareRig]) error {
	patch := client.MergeFrom(boat)
	boat.Spec = "junk"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func fieldEncodesItselfUnsafe(ctx context.Context, c client.Client, boat *ketch.Boat[intstr.IntOrString]) error {
	patch := client.MergeFrom(boat)
	boat.Spec.IntVal = 3
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func specOfABuiltInKindUnsafe(ctx context.Context, c client.Client, boat *batchv1.Job) error {
	patch := client.MergeFrom(boat)
	boat.Spec.Template.Spec.NodeName = "pier"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func labelOfABuiltInKindSafe(ctx context.Context, c client.Client, boat *batchv1.Job) error {
	patch := client.StrategicMergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func strategicPatchOfACustomKindUnsafe(ctx context.Context, c client.Client, boat *ketch.Ketch) error {
	patch := client.StrategicMergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func copyMixesUpSiblingsUnsafe(ctx context.Context, c client.Client, boat *ketch.Brig) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func copyMakesAZeroOfNilUnsafe(ctx context.Context, c client.Client, boat *ketch.Cutter) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func copyDoesNotTakeNilUnsafe(ctx context.Context, c client.Client, boat *ketch.Junk) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func lastFinalizerMayGoUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Scrapped"
	controllerutil.RemoveFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func breakMaySkipTheSetterUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, pier string) error {
	labels := u.GetLabels()
	switch {
	case labels != nil:
		labels["moored"] = "true" // want lostwrite/copy-write
		if pier == "" {
			break
		}
		labels["pier"] = pier // want lostwrite/copy-write
	}
	return c.Update(ctx, u)
}

func defaultIsReadInTheStatementThatSavesUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	spec := &ferry.Spec
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return spec.Capacity, err
	}
	return 0, nil
}

func defaultIsReadBesideAStatusSaveUnsafe(ctx context.Context, c client.Client, req reconcile.Request) (int32, error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return 0, err
	}
	ferry.Default() // want specmutation/spec-saved
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, c.Status().Update(ctx, ferry)
}

func valueMayBeNaNUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured, litres, hours float64) error {
	engine, found, err := unstructured.NestedMap(u.Object, "spec", "engine")
	if err != nil || !found {
		return err
	}
	engine["litresPerHour"] = litres / hours // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func fieldMayBeHiddenByAnOuterOneUnsafe(ctx context.Context, c client.Client, boat *ketch.Boat[ketch.Gate]) error {
	patch := client.MergeFrom(boat)
	boat.Spec.State = "open"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func generatedCopyGoesFieldByFieldUnsafe(ctx context.Context, c client.Client, boat *barge.Wherry) error {
	patch := client.MergeFrom(boat)
	boat.Labels["pier"] = "north"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func secondOwnerMayBecomeTheControllerUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	owners := u.GetOwnerReferences()
	owners[0].Controller = new(true) // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func copyClonesItsOwnMetadataUnsafe(ctx context.Context, c client.Client, boat *ketch.Dhow) error {
	patch := client.MergeFrom(boat)
	boat.Route = "coastal"
	return c.Patch(ctx, boat, patch) // want mergefrom/same-base
}

func changeMayBeMeantForAFailureUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Failed"
	err := c.Update(ctx, ferry) // want writeback/erased
	return errors.Join(err, c.Status().Update(ctx, ferry))
}

func onlyAConflictEndsTheRoundUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Failed"
	if err := c.Update(ctx, ferry); apierrors.IsConflict(err) { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}
