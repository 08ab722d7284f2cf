package writeback

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	coreapply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

func updateErasesStatus(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	ferry.Labels["pier"] = "north"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func statusSetAfterUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Labels["pier"] = "north"
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return c.Status().Update(ctx, ferry)
}

func finalizerUpdateErasesCondition(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionUnknown))
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	return c.Status().Update(ctx, ferry)
}

func returnStraightAfterFinalizerUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionUnknown))
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return c.Update(ctx, ferry)
	}
	return c.Status().Update(ctx, ferry)
}

func patchErasesStatusWithOneBase(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Held"
	if err := c.Patch(ctx, ferry, patch); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Patch(ctx, ferry, patch)
}

func oneBaseWithStatusChangedInBetween(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	if err := c.Patch(ctx, ferry, patch); err != nil {
		return err
	}
	ferry.Status.Phase = "Held"
	return c.Status().Patch(ctx, ferry, patch)
}

func inlineCopyAsTargetDropsTheReply(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Held"
	if err := c.Patch(ctx, ferry.DeepCopy(), patch); err != nil {
		return err
	}
	return c.Status().Patch(ctx, ferry, patch)
}

// No snapshot, however early, would make a plain patch store the status.
func annotationPatchErasesEarlierStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Failed"
	patch := client.MergeFrom(ferry.DeepCopy())
	ferry.Annotations["inspected"] = "true"
	if err := c.Patch(ctx, ferry, patch); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func rawPatchErasesStatus(ctx context.Context, c client.Client, ferry *api.Ferry, patch []byte) error {
	ferry.Status.Trips++
	if err := c.Patch(ctx, ferry, client.RawPatch(types.MergePatchType, patch)); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func applyPatchErasesStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Patch(ctx, ferry, client.Apply, client.FieldOwner("harbor")); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func createErasesStatus(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Status:     api.FerryStatus{Phase: "Launched"},
	}
	if err := c.Create(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func statusSetAfterCreate(ctx context.Context, c client.Client, name string) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: name}}
	if err := c.Create(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Launched"
	return c.Status().Update(ctx, ferry)
}

func dryRunErasesStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry, client.DryRunAll); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func deleteKeepsStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Scrapped"
	if err := c.Delete(ctx, ferry); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func failedUpdateKeepsStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Failed"
	if err := c.Update(ctx, ferry); err != nil {
		return errors.Join(err, c.Status().Update(ctx, ferry))
	}
	return nil
}

// Nothing needs the status after the reply, so this is not writeback's finding.
func statusSentByPlainUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	return c.Update(ctx, ferry) // want wrongsave/status-ignored
}

func statusStoredBeforeUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Status().Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Trips++
	return c.Status().Update(ctx, ferry)
}

func updateOfAnotherObject(ctx context.Context, c client.Client, ferry, sister *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, sister); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func updateErasesStatusBeforeDeferredSave(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	defer func() { err = errors.Join(err, c.Status().Update(ctx, ferry)) }()
	ferry.Status.Phase = "Docked"
	ferry.Labels["pier"] = "north"
	return c.Update(ctx, ferry) // want writeback/erased
}

func updateErasesUnstructuredStatus(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	if err := unstructured.SetNestedField(u.Object, "Docked", "status", "phase"); err != nil {
		return err
	}
	if err := c.Update(ctx, u); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, u)
}

func updateStoresUnstructuredSpec(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	if err := unstructured.SetNestedField(u.Object, true, "spec", "paused"); err != nil {
		return err
	}
	if err := c.Update(ctx, u); err != nil {
		return err
	}
	if err := unstructured.SetNestedField(u.Object, "Held", "status", "phase"); err != nil {
		return err
	}
	return c.Status().Update(ctx, u)
}

func applyErasesStatusOfWrappedUnstructured(ctx context.Context, c client.Client, u *unstructured.Unstructured) error {
	if err := unstructured.SetNestedField(u.Object, "Docked", "status", "phase"); err != nil {
		return err
	}
	if err := c.Apply(ctx, client.ApplyConfigurationFromUnstructured(u), client.FieldOwner("harbor")); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, u)
}

// The reply is decoded on top of a typed apply configuration, so a stored message takes the place of the new one.
func typedApplyOverwritesStatus(ctx context.Context, c client.Client) error {
	pod := coreapply.Pod("crew", "harbor").WithStatus(coreapply.PodStatus().WithMessage("boarding"))
	if err := c.Apply(ctx, pod, client.FieldOwner("harbor")); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Apply(ctx, pod, client.FieldOwner("harbor"))
}
