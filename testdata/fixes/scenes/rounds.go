package scenes

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

// Once it is stored, each of these changes sets off another round that changes the object again.

func clockUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Annotations["seen"] = time.Now().String()
	return c.Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func counterUnderALockUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFromWithOptions(ferry, client.MergeFromWithOptimisticLock{})
	ferry.Status.Trips++
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}

func erasedCounterUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func erasedVersionUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = ferry.ResourceVersion
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func labelGrowsUnsafe(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	labels := u.GetLabels()
	labels["piers"] += "x" // want lostwrite/copy-write
	return c.Update(ctx, u)
}

func textOfAnErrorUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry, failure error) error {
	ferry.Status.Phase = failure.Error()
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func conditionsAreRebuiltUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Conditions = nil
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue})
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

type counter struct {
	client.Client
	events int32
}

func (c *counter) fieldOfTheReceiverUnsafe(ctx context.Context, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry)
	ferry.Status.Trips = c.events
	return c.Status().Patch(ctx, ferry, patch) // want mergefrom/same-base
}
