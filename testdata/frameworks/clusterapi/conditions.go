package clusterapi

import (
	"context"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/listers"
)

func conditionSetOnCachedObject(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue)) // want informercopy/cache-write
}

func getReturnsPointerIntoTheSlice(lister listers.FerryNamespaceLister) {
	ferry, _ := lister.Get("dawn")
	conditions.Get(ferry, "Ready").Reason = "Retried" // want informercopy/cache-write
}

func setWritesThroughStructCopy(ferry *api.Ferry) bool {
	old := ferry.Status
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	return reflect.DeepEqual(old, ferry.Status) // want aliascompare/always-equal
}

func deleteBuildsNewSlice(ferry *api.Ferry) bool {
	old := ferry.Status
	conditions.Delete(ferry, "Ready")
	return reflect.DeepEqual(old, ferry.Status)
}

func savedConditionsInstalledInTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	saved := ferry.GetConditions()
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	base := ferry.DeepCopy()
	base.SetConditions(saved)
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base)) // want mergefrom/shallow-base
}

func clonedConditionsInstalledInTheBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	saved := slices.Clone(ferry.GetConditions())
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	base := ferry.DeepCopy()
	base.SetConditions(saved)
	return c.Status().Patch(ctx, ferry, client.MergeFrom(base))
}
