package aliascompare

import (
	"context"
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func copyTakenAfterTheChangeUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	before := ferry.DeepCopy()
	if equality.Semantic.DeepEqual(before.Status, ferry.Status) { // want aliascompare/late-snapshot
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func callerOfLateCopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return copyTakenAfterTheChangeUnsafe(ctx, c, ferry)
}

func lateCopyOfLabelsUnsafe(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	before := ferry.DeepCopy()
	if maps.Equal(before.Labels, ferry.Labels) { // want aliascompare/late-snapshot
		return nil
	}
	return c.Update(ctx, ferry)
}

func lateCopyGivenToAHelperUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	before := ferry.Status.DeepCopy()
	return saveIfChanged(ctx, c, *before, ferry) // want aliascompare/late-snapshot
}

// limit: the change and the assignment must go by one variable.
func newStatusSharesItsListWithTheOldUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	next := api.FerryStatus{Phase: "Docked", Conditions: ferry.Status.Conditions}
	next.MarkReady()
	before := ferry.Status.DeepCopy()
	ferry.Status = next
	if equality.Semantic.DeepEqual(*before, ferry.Status) { // want aliascompare/late-snapshot
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func copyTakenBetweenTwoChanges(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Visited = nil
	before := ferry.DeepCopy()
	ferry.Status.MarkReady()
	if equality.Semantic.DeepEqual(before.Status, ferry.Status) { // excused aliascompare/later-changes
		return nil
	}
	return c.Status().Update(ctx, ferry)
}

func copyIsChangedAndComparedWithItsOriginal(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Visited = nil
	wanted := ferry.DeepCopy()
	wanted.Status.MarkReady()
	if equality.Semantic.DeepEqual(wanted.Status, ferry.Status) {
		return nil
	}
	return c.Status().Update(ctx, wanted)
}

func copyIsOnlyChecked(ferry *api.Ferry) bool {
	ferry.Status.Phase = "Docked"
	return reflect.DeepEqual(ferry.DeepCopy(), ferry) // excused aliascompare/decides-no-save
}

func defaultComesBeforeTheCopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Default()
	before := ferry.DeepCopy()
	ferry.Labels["pier"] = "north"
	if reflect.DeepEqual(before.Spec, ferry.Spec) { // excused aliascompare/default
		return nil
	}
	return c.Update(ctx, ferry)
}

func changeIsStoredBeforeTheCopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	before := ferry.DeepCopy()
	if !reflect.DeepEqual(before.Status, ferry.Status) { // excused aliascompare/stored-anyway
		return c.Status().Update(ctx, ferry)
	}
	return c.Status().Update(ctx, before)
}
