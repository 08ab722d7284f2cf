package writeback

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func statusSavedAndRestored(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	saved := ferry.Status
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status = saved
	return c.Status().Update(ctx, ferry)
}

func statusDeepCopiedAndRestored(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	saved := ferry.Status.DeepCopy()
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	saved.DeepCopyInto(&ferry.Status)
	return c.Status().Update(ctx, ferry)
}

func statusRestoredThroughSetter(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.GetStatus().Phase = "Docked"
	saved := *ferry.GetStatus()
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.SetStatus(saved)
	return c.Status().Update(ctx, ferry)
}

// limit: a summary takes its parameters to lead to distinct memory.
func statusSavedAsPointerIntoTheObject(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	saved := &ferry.Status
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	ferry.Status = *saved
	return c.Status().Update(ctx, ferry)
}

func statusSavedBeforeTheChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	saved := ferry.Status
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	ferry.Status.Conditions = saved.Conditions
	return c.Status().Update(ctx, ferry)
}

func conditionsSavedAsBareSlice(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.MarkReady()
	conditions := ferry.Status.Conditions
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Conditions = conditions
	return c.Status().Update(ctx, ferry)
}

func onlyConditionsRestored(ctx context.Context, c client.Client, ferry *api.Ferry, now *metav1.Time) error {
	ferry.Status.DockedAt = now
	ferry.Status.MarkReady()
	conditions := ferry.Status.Conditions
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	ferry.Status.Conditions = conditions
	return c.Status().Update(ctx, ferry)
}

func specRestoredButNotAnnotation(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	metav1.SetMetaDataAnnotation(&ferry.ObjectMeta, "hold", "true")
	spec := ferry.Spec
	if err := c.Status().Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	ferry.Spec = spec
	return c.Update(ctx, ferry)
}

func specAndAnnotationsRestored(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Spec.Paused = true
	metav1.SetMetaDataAnnotation(&ferry.ObjectMeta, "hold", "true")
	spec, annotations := ferry.Spec, ferry.GetAnnotations()
	if err := c.Status().Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Spec = spec
	ferry.SetAnnotations(annotations)
	return c.Update(ctx, ferry)
}

func changeRepeatedAfterUpdate(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Status.Phase = "Docked"
	return c.Status().Update(ctx, ferry)
}

// placement: writeback/set-again
func statusRestoredOnOneBranch(ctx context.Context, c client.Client, ferry *api.Ferry, restore bool) error {
	ferry.Status.Phase = "Docked"
	saved := ferry.Status
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	if restore {
		ferry.Status = saved
	}
	return c.Status().Update(ctx, ferry)
}

func statusSavedAfterAReplyThatMayHaveCome(ctx context.Context, c client.Client, ferry *api.Ferry, isNew bool) error {
	ferry.Status.Phase = "Docked"
	if isNew {
		if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	saved := ferry.Status
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return err
	}
	ferry.Status = saved
	return c.Status().Update(ctx, ferry)
}

func restoredSpecIsReadAnew(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	working := ferry.Spec
	if err := c.Status().Update(ctx, ferry); err != nil {
		return "", err
	}
	ferry.Spec = working
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // excused writeback/only-restores
		return "", err
	}
	return ferry.Spec.Route, nil
}
