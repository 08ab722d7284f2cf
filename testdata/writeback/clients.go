package writeback

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/clientset"
)

type voyage struct {
	client.Client

	ferry *api.Ferry
}

func (v *voyage) embeddedClientAndObjectInField(ctx context.Context) error {
	v.ferry.Status.Phase = "Sailing"
	if err := v.Update(ctx, v.ferry); err != nil { // want writeback/erased
		return err
	}
	return v.Status().Update(ctx, v.ferry)
}

type statusAndWriter interface {
	client.Writer
	client.StatusClient
}

func embeddingInterface(ctx context.Context, c statusAndWriter, ferry *api.Ferry) error {
	ferry.Status.Phase = "Sailing"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func statusWriterKeptApart(ctx context.Context, c client.Writer, status client.StatusWriter, ferry *api.Ferry) error {
	ferry.Status.Phase = "Sailing"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return status.Update(ctx, ferry)
}

func clientsetLeavesItsArgumentAlone(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Status.Phase = "Sailing"
	updated, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	ferry.ResourceVersion = updated.ResourceVersion
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func statusIsSavedFromTheReplyOfAClientsetNoEdit(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Status.Phase = "Sailing"
	ferry.Spec.Paused = false
	ferry, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}) // want writeback/erased
	if err != nil {
		return err
	}
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func replyOfAClientsetIsGivenTheStatus(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Status.Phase = "Sailing"
	updated, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	updated.Status = ferry.Status
	_, err = ferries.UpdateStatus(ctx, updated, metav1.UpdateOptions{})
	return err
}

// placement: writeback/spec-not-for-saving
func objectIsExchangedOnTheBranchOfTheChangeNoEdit(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry, isFull bool) (err error) {
	if isFull {
		ferry.Spec.Capacity = 200
		ferry.Status.Phase = "Growing"
		if ferry, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}); err != nil { // want writeback/erased
			return err
		}
	}
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func statusIsFilledInAgainAfterCreate(ctx context.Context, c client.Client, status api.FerryStatus) error {
	ferry := &api.Ferry{}
	ferry.Status = status
	if err := c.Create(ctx, ferry); err != nil { // excused writeback/set-again
		return err
	}
	ferry.Status.Phase = status.Phase
	return c.Status().Update(ctx, ferry)
}
