package writeback

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
)

// placement: writeback/stored-elsewhere
func storedOnlyIfTheSpecSaysSo(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	if ferry.Spec.Paused {
		if err := c.Status().Update(ctx, ferry); err != nil {
			return err
		}
	}
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

// placement: writeback/stored-elsewhere
func announce(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if meta.SetStatusCondition(&ferry.Status.Conditions, api.Ready(metav1.ConditionTrue)) {
		return c.Status().Update(ctx, ferry)
	}
	return nil
}

// placement: writeback/stored-elsewhere
func storedOnlyIfAConditionChanges(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	if err := announce(ctx, c, ferry); err != nil {
		return err
	}
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func storedWheneverItIsNews(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	isNews := ferry.Status.Phase != "Docked"
	ferry.Status.Phase = "Docked"
	if isNews {
		if err := c.Status().Update(ctx, ferry); err != nil {
			return err
		}
	}
	if err := c.Update(ctx, ferry); err != nil { // excused writeback/stored-elsewhere
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func erasedStatusIsPutOnAFreshObject(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docked"
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
			return err
		}
	}
	return saveStatusOntoLatest(ctx, c, ferry)
}

func statusIsSetAgainBeforeItIsPutOnAFreshObject(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Docking"
	if err := c.Update(ctx, ferry); err != nil { // excused writeback/set-again
		return err
	}
	ferry.Status.Phase = "Docked"
	return saveStatusOntoLatest(ctx, c, ferry)
}

func onlyAFailureSetsTheConditionAgain(ctx context.Context, c client.Client, ferry *api.Ferry, isLeaking bool) error {
	meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Dry", Status: metav1.ConditionTrue})
	if err := c.Update(ctx, ferry); err != nil { // want writeback/erased
		return err
	}
	if isLeaking {
		meta.SetStatusCondition(&ferry.Status.Conditions, metav1.Condition{Type: "Dry", Status: metav1.ConditionFalse})
	}
	return c.Status().Update(ctx, ferry)
}

// placement: writeback/helper-cycle
func countTripOnLatest(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil {
		return err
	}
	ferry.Status.Trips++
	return c.Status().Update(ctx, ferry)
}

// placement: writeback/helper-cycle
func laterSaveReadsTheObjectAnew(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Phase = "Boarding"
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // excused writeback/helper-cycle
		return err
	}
	return countTripOnLatest(ctx, c, ferry)
}

// limit: CreateOrPatch is taken to create only an object that its caller builds
func createOrPatchErasesTheStatusOfANewObject(ctx context.Context, c client.Client) error {
	ferry := &api.Ferry{ObjectMeta: metav1.ObjectMeta{Name: "dawn"}}
	_, err := controllerutil.CreateOrPatch(ctx, c, ferry, func() error { // want writeback/erased
		ferry.Status.Phase = "Launched"
		return nil
	})
	if err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}

func seedNotices(ctx context.Context, c client.Client) error {
	notices := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "notices"}, Data: map[string]string{"tide": "high"}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, notices, func() error { return nil }) // excused writeback/seed
	return err
}

// placement: writeback/seed
func seededOnlyIfMissing(ctx context.Context, c client.Client) error {
	err := c.Get(ctx, client.ObjectKey{Name: "notices"}, &corev1.ConfigMap{})
	if !apierrors.IsNotFound(err) {
		return err
	}
	return seedNotices(ctx, c)
}

// limit: a test of a type that a helper makes, and returns, is not tied to its argument.
func eraseForPodsAlone(ctx context.Context, c client.Client, ferry *api.Ferry, child client.Object) error {
	if service, ok := child.(*corev1.Service); ok && service.Name == "" {
		child = child.(*corev1.Service)
	}
	if _, ok := child.(*corev1.Pod); ok {
		return c.Update(ctx, ferry)
	}
	return nil
}

func typeTestSurvivesItsOwnAssertion(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	if err := eraseForPodsAlone(ctx, c, ferry, &corev1.Service{}); err != nil {
		return err
	}
	return c.Status().Update(ctx, ferry)
}
