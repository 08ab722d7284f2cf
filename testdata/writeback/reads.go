package writeback

import (
	"context"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/writeback/storage"
)

func rawPatchErasesDefaultsThatAreRead(ctx context.Context, c client.Client, ferry *api.Ferry, patch []byte) (int32, error) {
	ferry.Default()
	if err := c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, patch)); err != nil { // want writeback/erased
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func statusUpdateErasesDefaultsThatAreRead(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Default()
	ferry.Status.Phase = "Boarding"
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func freeSeats(ferry *api.Ferry, sold int32) int32 { return ferry.Spec.Capacity - sold }

func erasedDefaultsReadByHelper(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Default()
	if err := storage.SetPhase(ctx, c, ferry, "Boarding"); err != nil { // want writeback/erased
		return 0, err
	}
	return freeSeats(ferry, 20), nil
}

func defaultsReadBeforeStatusUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Default()
	capacity := ferry.Spec.Capacity
	ferry.Status.Phase = "Boarding"
	return capacity, c.Status().Update(ctx, ferry)
}

func defaultsAppliedAgainAfterStatusUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Default()
	if err := storage.SetPhase(ctx, c, ferry, "Boarding"); err != nil { // excused writeback/set-again
		return 0, err
	}
	ferry.Default()
	return ferry.Spec.Capacity, nil
}

func onlyOtherFieldsReadAfterStatusUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) (bool, error) {
	ferry.Default()
	if err := storage.SetPhase(ctx, c, ferry, "Boarding"); err != nil {
		return false, err
	}
	return ferry.Spec.Paused, nil
}

func storedChangeReadAfterUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) (int32, error) {
	ferry.Spec.Capacity = 200
	if err := c.Update(ctx, ferry); err != nil {
		return 0, err
	}
	return ferry.Spec.Capacity, nil
}

func erasedStatusDecidesWhetherToSave(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	original := ferry.DeepCopy()
	ferry.Status.MarkReady()
	ferry.Labels["pier"] = "north"
	if err := c.Patch(ctx, ferry, client.MergeFrom(original)); err != nil { // want writeback/erased
		return err
	}
	if equality.Semantic.DeepEqual(original.Status, ferry.Status) {
		return nil
	}
	return c.Status().Patch(ctx, ferry, client.MergeFrom(original))
}
