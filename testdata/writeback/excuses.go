package writeback

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func changeWasStoredBeforeTheReply(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Status().Update(ctx, ferry.DeepCopy()); err != nil {
		return err
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // excused writeback/stored-elsewhere
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func emptyPatchIsAnotherRulesFinding(ctx context.Context, c client.Client, ferry *api.Ferry) (bool, error) {
	ferry.Spec.Paused = true                            // excused writeback/other-rule
	err := c.Patch(ctx, ferry, client.MergeFrom(ferry)) // want mergefrom/same-base
	return ferry.Spec.Paused, err
}

func replyGoesIntoACopy(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Default()
	stored := ferry.DeepCopy()
	err := c.Status().Update(ctx, stored) // excused writeback/original-keeps-it
	return stored.Spec.Capacity, err
}

func noStatusWriteIsInSight(ctx context.Context, c client.Client, tug *api.Tug) (string, error) {
	tug.Status.Phase = "Docked"
	err := c.Update(ctx, tug) // excused writeback/no-subresource
	return tug.Status.Phase, err
}

func restoreOfWhatTheReplyBrought(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	pending := ferry.Status
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status = pending
	return c.Status().Update(ctx, ferry)
}

func setCondition(ferry *api.Ferry, reason, conditionType string) {
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Reason: reason, Type: conditionType})
}

func anotherConditionWithTheSameReason(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	setCondition(ferry, "Inspected", "Ready")
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	setCondition(ferry, "Inspected", "Crewed")
	return c.Status().Update(ctx, ferry)
}

func sameConditionWithAnotherReason(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	setCondition(ferry, "Inspected", "Ready")
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	setCondition(ferry, "Repaired", "Ready")
	return c.Status().Update(ctx, ferry)
}
