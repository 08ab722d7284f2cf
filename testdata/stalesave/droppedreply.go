package stalesave

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"fixtures/api"
	"fixtures/api/clientset"
	"fixtures/stalesave/saving"
)

func resultOfTypedClientIsDroppedUnsafe(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	controllerutil.AddFinalizer(ferry, api.Finalizer)
	if _, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}); err != nil { // want stalesave/dropped-reply
		return err
	}
	ferry.Status.Phase = "Docked"
	_, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func callerOfTwoSaves(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	return resultOfTypedClientIsDroppedUnsafe(ctx, ferries, ferry) // excused stalesave/judged-in-helper
}

func resultIsDroppedInAnAssignmentUnsafe(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (err error) {
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) // want stalesave/dropped-reply
	if err != nil {
		return err
	}
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func resultIsSavedNext(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (err error) {
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if ferry, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{}); err != nil {
			return err
		}
	}
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func versionIsHandedOn(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	saved, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	if err != nil {
		return err
	}
	ferry.ResourceVersion = saved.ResourceVersion
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) // excused stalesave/read-again
	return err
}

func copyIsSavedAndThenTheOriginalUnsafe(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	if err := c.Update(ctx, paused); err != nil { // want stalesave/dropped-reply
		return err
	}
	ferry.Status.Phase = "Held"
	return c.Status().Update(ctx, ferry)
}

func helperInAnotherPackageSavesACopyNoEdit(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	if err := saving.Status(ctx, ferries, ferry, func(latest *api.Ferry) { latest.Status.Trips++ }); err != nil { // want stalesave/dropped-reply
		return err
	}
	_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func replyRefreshesTheObject(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if controllerutil.AddFinalizer(ferry, api.Finalizer) {
		if err := c.Update(ctx, ferry); err != nil {
			return err
		}
	}
	return c.Status().Update(ctx, ferry.DeepCopy())
}

func secondSaveOnlyAfterAFailure(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	if err != nil {
		ferry.Status.Phase = "Failed"
		_, _ = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	}
	return err
}

func firstSaveIsADryRun(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	if err := c.Update(ctx, ferry.DeepCopy(), client.DryRunAll); err != nil { // excused stalesave/dry-run
		return err
	}
	return c.Update(ctx, ferry)
}

// placement: stalesave/conflict-expected
func conflictLeadsToANewRead(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	if _, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}); err != nil { // excused stalesave/conflict-expected
		return nil, err
	}
	if _, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}); err != nil {
		return ferries.Get(ctx, ferry.Name, metav1.GetOptions{})
	}
	return ferry, nil
}

func twoElementsOfAList(ctx context.Context, ferries clientset.FerryInterface, list []*api.Ferry) error {
	if _, err := ferries.Update(ctx, list[0], metav1.UpdateOptions{}); err != nil { // excused stalesave/list-elements
		return err
	}
	_, err := ferries.Update(ctx, list[1], metav1.UpdateOptions{})
	return err
}

// placement: stalesave/other-client
func oneObjectGoesToTwoClusters(ctx context.Context, home, away clientset.FerryInterface, ferry *api.Ferry) error {
	if _, err := home.Update(ctx, ferry, metav1.UpdateOptions{}); err != nil { // excused stalesave/other-client
		return err
	}
	_, err := away.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}

func pauseIfSailing(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	updated, err := ferries.Update(ctx, paused, metav1.UpdateOptions{})
	if err == nil {
		paused = updated
	}
	return paused.DeepCopy(), nil
}

func helperReturnsTheReplyOrWhatItSent(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	ferry, err := pauseIfSailing(ctx, ferries, ferry) // excused stalesave/reply-is-kept
	if err != nil {
		return err
	}
	_, err = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
	return err
}

// placement: stalesave/conflict-expected
func conflictLeadsToANewReadInAHelper(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	if _, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{}); err != nil { // excused stalesave/conflict-expected
		return err
	}
	_, err := saveStatusOrReadAgain(ctx, ferries, ferry)
	return err
}

// placement: stalesave/conflict-expected
func saveStatusOrReadAgain(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	if _, err := ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}); err != nil {
		return ferries.Get(ctx, ferry.Name, metav1.GetOptions{})
	}
	return ferry, nil
}

func returnComesBeforeTheDefer(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	if !ferry.DeletionTimestamp.IsZero() {
		_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
		return err
	}
	defer func() { _, _ = ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{}) }()
	ferry.Status.Phase = "Docked"
	return nil
}

func pauseUnlessPaused(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	if ferry.Spec.Paused {
		return ferry, nil
	}
	paused := ferry.DeepCopy()
	paused.Spec.Paused = true
	return ferries.Update(ctx, paused, metav1.UpdateOptions{})
}

func dockUnlessDocked(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	if ferry.Status.Phase == "Docked" {
		return ferry, nil
	}
	ferry.Status.Phase = "Docked"
	return ferries.UpdateStatus(ctx, ferry, metav1.UpdateOptions{})
}

func layUp(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	ferry, err := pauseUnlessPaused(ctx, ferries, ferry)
	if err != nil {
		return nil, err
	}
	return dockUnlessDocked(ctx, ferries, ferry)
}

func layUpInOneOfManyWays(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (*api.Ferry, error) {
	switch ferry.Spec.Route {
	case "bay":
		return layUp(ctx, ferries, ferry)
	case "coastal":
		return layUp(ctx, ferries, ferry)
	case "river":
		return layUp(ctx, ferries, ferry)
	}
	return ferry, nil
}

// limit: past a bound, a reply is followed only from the call that returns it.
func helperReturnsOneOfManyReplies(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) (err error) {
	switch ferry = ferry.DeepCopy(); ferry.Spec.Capacity {
	case 1:
		ferry, err = layUpInOneOfManyWays(ctx, ferries, ferry)
	case 2:
		ferry, err = layUpInOneOfManyWays(ctx, ferries, ferry) // excused stalesave/reply-is-kept
	case 3:
		ferry, err = layUpInOneOfManyWays(ctx, ferries, ferry)
	case 4:
		ferry, err = layUpInOneOfManyWays(ctx, ferries, ferry)
	}
	if err != nil {
		return err
	}
	_, err = ferries.Update(ctx, ferry, metav1.UpdateOptions{})
	return err
}
