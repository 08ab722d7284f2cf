package aliascompare

import (
	"context"
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func changeInAnotherPackageAndDeferredComparison(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	old := *ferry
	defer func() {
		if !reflect.DeepEqual(old.Status, ferry.Status) { // want aliascompare/always-equal
			err = c.Status().Update(ctx, ferry)
		}
	}()
	ferry.Status.MarkReady()
	return nil
}

func deepCopyAndDeferredComparison(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	old := ferry.DeepCopy()
	defer func() {
		if !reflect.DeepEqual(old.Status, ferry.Status) {
			err = c.Status().Update(ctx, ferry)
		}
	}()
	ferry.Status.MarkReady()
	return nil
}

func replaceCondition(status *api.FerryStatus, condition metav1.Condition) {
	var conditions []metav1.Condition
	for _, other := range status.Conditions {
		if other.Type != condition.Type {
			conditions = append(conditions, other)
		}
	}
	status.Conditions = append(conditions, condition)
}

func helperBuildsNewSlice(ferry *api.Ferry) bool {
	old := ferry.Status
	replaceCondition(&ferry.Status, api.Ready(metav1.ConditionTrue))
	return reflect.DeepEqual(old, ferry.Status)
}

func withFare(fares map[string]string, class, price string) map[string]string {
	fares[class] = price
	return fares
}

func helperReturnsTheMapItEdited(ferry *api.Ferry) bool {
	fares := withFare(ferry.Spec.Fares, "adult", "12")
	return maps.Equal(fares, ferry.Spec.Fares) // want aliascompare/always-equal
}

func saveIfChanged(ctx context.Context, c client.Client, old api.FerryStatus, ferry *api.Ferry) error {
	if equality.Semantic.DeepEqual(old, ferry.Status) {
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func helperComparesStructCopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := ferry.Status
	ferry.Status.MarkReady()
	return saveIfChanged(ctx, c, old, ferry) // want aliascompare/always-equal
}

func helperComparesDeepCopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	old := *ferry.Status.DeepCopy()
	ferry.Status.MarkReady()
	return saveIfChanged(ctx, c, old, ferry)
}

func oneMapWhicheverReplyFilledIt(ctx context.Context, c client.Client, key client.ObjectKey, stale bool) bool {
	ferry := &api.Ferry{}
	_ = c.Get(ctx, key, ferry)
	if stale {
		_ = c.Update(ctx, ferry)
	}
	annotations := ferry.GetAnnotations()
	annotations["hold"] = "true"
	return reflect.DeepEqual(annotations, ferry.GetAnnotations()) // want aliascompare/always-equal
}

func keepServerDefaults(stored, desired *api.FerrySpec) {
	if desired.Engine == nil {
		desired.Engine = stored.Engine
	}
	if desired.Engine.Fuel == "" {
		desired.Engine.Fuel = stored.Engine.Fuel
	}
}

func helperSharesAPartOnPurpose(stored, desired *api.Ferry) bool {
	keepServerDefaults(&stored.Spec, &desired.Spec)
	return reflect.DeepEqual(stored, desired) // excused aliascompare/shared-on-purpose
}

type queue struct{ head *api.Ferry }

func (q *queue) isNew(ferry *api.Ferry) bool { return !reflect.DeepEqual(q.head.Spec, ferry.Spec) }

func (q *queue) offer(ferry *api.Ferry) bool { return q.isNew(ferry) }

func (q *queue) add(ferry *api.Ferry) bool {
	q.head = ferry
	return q.offer(ferry)
}

func comparisonFarDownIsNotAboutThisChange(q *queue, ferry *api.Ferry) bool {
	ferry.Spec.Fares["night"] = "2"
	return q.add(ferry) // excused aliascompare/far-comparison
}

func editAndCompare(ferry *api.Ferry, edit func()) bool {
	old := ferry
	edit()
	return reflect.DeepEqual(old, ferry)
}

// placement: aliascompare/changed-before
func helperTakesTheOldValueAfterTheWrite(ferry *api.Ferry) bool {
	ferry.Name = "dawn"
	return editAndCompare(ferry, func() {}) // excused aliascompare/changed-before
}

// placement: aliascompare/changed-before
func helperTakesTheOldValueBeforeTheCallbackNoEdit(ferry *api.Ferry) bool {
	ferry.Name = "dawn"
	return editAndCompare(ferry, func() { ferry.Spec.Paused = true }) // want aliascompare/always-equal
}
