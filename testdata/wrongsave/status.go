package wrongsave

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/wrongsave/statuses"
)

func statusGoesWithUpdateUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Failed"
	return c.Update(ctx, ferry) // want wrongsave/status-ignored
}

func callerOfWrongSave(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return statusGoesWithUpdateUnsafe(ctx, c, ferry) // excused wrongsave/judged-in-helper
}

func statusGoesWithPatchUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	before := ferry.DeepCopy()
	ferry.Status.MarkReady()
	return c.Patch(ctx, ferry, client.MergeFrom(before)) // want wrongsave/status-ignored
}

func statusGoesWithTypedUpdateUnsafe(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Status.Trips++
	_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}) // want wrongsave/status-ignored
	return err
}

// placement: wrongsave/far-apart
func statusGoesWithAFinalizerNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	ferry.Status.Phase = "Docked"
	return c.Update(ctx, ferry) // want wrongsave/status-ignored
}

func statusIsSavedOnTheOtherWay(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		return c.Update(ctx, ferry) // excused wrongsave/right-save
	}
	return statuses.Save(ctx, c, ferry)
}

func pauseACopy(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Held"
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	return c.Update(ctx, paused) // excused wrongsave/saved-by-caller
}

func callerSavesTheStatus(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	before := ferry.DeepCopy()
	if err := pauseACopy(ctx, c, ferry); err != nil {
		return err
	}
	return c.Status().Patch(ctx, ferry, client.MergeFrom(before))
}

func statusStaysInTheCallersObject(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry.Status.Phase = "Held"
	ferry.Spec.Paused = true
	_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}) // excused wrongsave/stays-in-memory
	return err
}

func liveStatusIsCopiedOntoTheDesiredObject(ctx context.Context, c client.Client, live, desired *api.Ferry) error {
	desired.Status = live.Status
	desired.Spec.Paused = true
	return c.Update(ctx, desired) // excused wrongsave/no-own-value
}

func objectIsBuiltWithAStatus(ctx context.Context, c client.Client) error {
	return c.Update(ctx, &api.Ferry{Status: api.FerryStatus{Phase: "New"}}) // excused wrongsave/built-object
}

func inspect(ferry *api.Ferry) { statuses.Hold(ferry) }

func survey(ferry *api.Ferry) { inspect(ferry) }

func statusIsSetFarBelow(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	survey(ferry)
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	return c.Update(ctx, ferry) // excused wrongsave/far-apart
}

func copyOf(object client.Object) client.Object { return object.DeepCopyObject().(client.Object) }

func statusIsSavedFromACopyThatAHelperMakes(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Held"
	ferry.Spec.Paused = true
	saved := copyOf(ferry)
	if err := c.Update(ctx, ferry); err != nil { // excused wrongsave/right-save
		return err
	}
	saved.SetResourceVersion(ferry.ResourceVersion)
	return c.Status().Update(ctx, saved)
}

func pauseByClientset(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	ferry.Status.Phase = "Held"
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	return ferries.Update(ctx, paused, metav1.UpdateOptions{}) // excused wrongsave/saved-by-caller
}

func callerSavesTheStatusByClientset(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	paused, err := pauseByClientset(ctx, ferries, ferry)
	if err != nil {
		return err
	}
	ferry.ResourceVersion = paused.ResourceVersion
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func storePhase(ctx context.Context, c client.Client, name, phase string) error {
	latest := &api.Ferry{}
	if err := c.Get(ctx, client.ObjectKey{Name: name}, latest); err != nil {
		return err
	}
	latest.Status.Phase = phase
	return c.Status().Update(ctx, latest)
}

func helperStoresTheFieldOnAFreshRead(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if err := c.Update(ctx, ferry); err != nil { // excused wrongsave/right-save
		return err
	}
	return storePhase(ctx, c, "ada", "Docked")
}

// placement: wrongsave/right-save
func helperStoresAnotherField(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips = 1
	if err := c.Update(ctx, ferry); err != nil { // want wrongsave/status-ignored
		return err
	}
	return storePhase(ctx, c, "ada", "Docked")
}
