// Package flux holds fixtures for Flux's patch helpers and conditions.
package flux

import (
	"context"
	"reflect"

	"github.com/fluxcd/pkg/runtime/conditions"
	"github.com/fluxcd/pkg/runtime/patch"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func helperMadeAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	conditions.MarkTrue(ferry, "Ready", "Inspected", "fit to sail")
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	return helper.Patch(ctx, ferry) // want mergefrom/late-base
}

func helperMadeBeforeChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	conditions.MarkTrue(ferry, "Ready", "Inspected", "fit to sail")
	return helper.Patch(ctx, ferry)
}

func serialPatcherMadeAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	patcher := patch.NewSerialPatcher(ferry, c)
	ferry.Status.Phase = "Docked"
	return patcher.Patch(ctx, ferry) // want mergefrom/late-base
}

func serialPatcherUsedTwice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patcher := patch.NewSerialPatcher(ferry, c)
	conditions.MarkReconciling(ferry, "Boarding", "passengers are boarding")
	if err := patcher.Patch(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Sailing"
	return patcher.Patch(ctx, ferry) // excused mergefrom/stored-elsewhere
}

func conditionSetOnCachedObject(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	conditions.Set(ferry, conditions.TrueCondition("Ready", "Inspected", "fit to sail")) // want informercopy/cache-write
}

func getReturnsPointerToCopy(lister listers.FerryNamespaceLister) *metav1.Condition {
	ferry, _ := lister.Get("dawn")
	ready := conditions.Get(ferry, "Ready")
	ready.Reason = "Retried"
	return ready
}

func setAlsoWritesItsCondition(lister listers.FerryNamespaceLister, sister *api.Ferry) {
	ferry, _ := lister.Get("dawn")
	conditions.Set(sister, &ferry.Status.Conditions[0]) // want informercopy/cache-write
}

func deleteBuildsNewSlice(ferry *api.Ferry) bool {
	old := ferry.Status
	conditions.Delete(ferry, "Ready")
	return reflect.DeepEqual(old, ferry.Status)
}
