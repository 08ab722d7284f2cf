package aliascompare

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func samePointerOnBothSides(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry
	ferry.Spec.Paused = true
	if reflect.DeepEqual(old, ferry) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, ferry)
}

func deepCopyAsOldValue(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.DeepCopy()
	ferry.Spec.Fares["adult"] = "12"
	if reflect.DeepEqual(old, ferry) {
		return nil
	}
	return c.Update(ctx, ferry)
}

func pointerToStatusAsOldValue(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := &ferry.Status
	ferry.Status.Phase = "Docked"
	if equality.Semantic.DeepEqual(*old, ferry.Status) { // want aliascompare/always-equal
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func structCopySharesConditions(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.Status
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionTrue))
	if equality.Semantic.DeepEqual(old, ferry.Status) { // want aliascompare/always-equal
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func deepCopiedStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.Status.DeepCopy()
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionTrue))
	if equality.Semantic.DeepEqual(old, &ferry.Status) {
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func structCopyAfterPlainAssignments(ferry *api.Ferry, now *metav1.Time) bool {
	old := ferry.Status
	ferry.Status.Phase = "Docked"
	ferry.Status.DockedAt = now
	return reflect.DeepEqual(old, ferry.Status)
}

func structCopyAfterPlainAndSharedChanges(ferry *api.Ferry) bool {
	old := ferry.Status
	ferry.Status.Phase = "Docked"
	ferry.Status.Conditions[0].Reason = "Docked"
	return reflect.DeepEqual(old, ferry.Status) // want aliascompare/always-equal
}

func structCopyAfterAppend(ferry *api.Ferry) bool {
	old := ferry.Status
	ferry.Status.Visited = append(ferry.Status.Visited, "north")
	return reflect.DeepEqual(old, ferry.Status)
}

func structCopyAfterRemoveStatusCondition(ferry *api.Ferry) bool {
	old := ferry.Status
	meta.RemoveStatusCondition(&ferry.Status.Conditions, "Ready")
	return reflect.DeepEqual(old, ferry.Status)
}

func structCopyAfterPointeeWrite(ferry *api.Ferry) bool {
	old := ferry.Spec
	ferry.Spec.Engine.Power = 900
	return equality.Semantic.DeepDerivative(old, ferry.Spec) // want aliascompare/always-equal
}

func newValueIsTheStructCopy(ferry *api.Ferry) bool {
	desired := ferry.Spec
	desired.Fares["adult"] = "12"
	return reflect.DeepEqual(ferry.Spec, desired) // want aliascompare/always-equal
}

func sharedChangeOutsideTheComparedPart(ferry *api.Ferry) bool {
	old := *ferry
	ferry.Labels["pier"] = "north"
	ferry.Status.Trips++
	return reflect.DeepEqual(old.Status, ferry.Status)
}

func deepCopyGivenTheLiveSlice(ferry *api.Ferry) bool {
	status := ferry.Status.DeepCopy()
	status.Conditions = ferry.Status.Conditions
	status.MarkReady()
	return reflect.DeepEqual(*status, ferry.Status) // want aliascompare/always-equal
}

func comparedBeforeTheChange(ferry *api.Ferry, desired api.FerrySpec) bool {
	changed := !reflect.DeepEqual(ferry.Spec, desired)
	ferry.Spec = desired
	ferry.Spec.Fares["adult"] = "12"
	return changed
}

func oldValueDetachedByGet(ctx context.Context, c client.Client, ferry *api.Ferry) (bool, error) {
	old := ferry.Status
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return false, err
	}
	ferry.Status.MarkReady()
	return reflect.DeepEqual(old, ferry.Status), nil
}

func structCopyOfUnstructured(u *unstructured.Unstructured) bool {
	old := *u
	u.SetLabels(map[string]string{"pier": "north"})
	return reflect.DeepEqual(old.Object, u.Object) // want aliascompare/always-equal
}

func deepCopyOfUnstructured(u *unstructured.Unstructured) bool {
	old := u.DeepCopy()
	u.SetLabels(map[string]string{"pier": "north"})
	return reflect.DeepEqual(old.Object, u.Object)
}
