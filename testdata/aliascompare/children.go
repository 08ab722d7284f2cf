package aliascompare

import (
	"context"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

// placement: aliascompare/changed-before
func desiredEntriesAreMergedIntoTheStoredMap(ctx context.Context, c client.Client, desired *corev1.ConfigMap) error {
	found := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(desired), found); err != nil {
		return err
	}
	annotations := found.GetAnnotations()
	for key, value := range desired.GetAnnotations() {
		annotations[key] = value
	}
	desired.SetAnnotations(annotations)
	if reflect.DeepEqual(found.GetAnnotations(), desired.GetAnnotations()) { // want aliascompare/always-equal
		return nil
	}
	return c.Update(ctx, desired)
}

func newOwnerMakesTheListLonger(ferry *api.Ferry, sign *corev1.ConfigMap, scheme *runtime.Scheme) bool {
	old := sign.OwnerReferences
	_ = controllerutil.SetOwnerReference(ferry, sign, scheme)
	return reflect.DeepEqual(old, sign.OwnerReferences) // excused aliascompare/owner-added
}

func oneOfTwoObjectsIsCopiedShallowly(stored, created *corev1.ConfigMap, isNew bool) bool {
	sign := stored
	if isNew {
		sign = created
	}
	old := *sign
	sign.Data["route"] = "coastal"
	return reflect.DeepEqual(&old, sign) // want aliascompare/always-equal
}
