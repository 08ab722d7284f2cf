package stalesave

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
	"fixtures/api/clientset"
)

// limit: a loop or a poll must test the error of the call that saves.
func loopResendsAfterAConflictNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	for range 3 {
		if err = c.Update(ctx, ferry); !apierrors.IsConflict(err) { // want stalesave/retry
			break
		}
	}
	return err
}

func loopReadsAfterAConflict(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	for {
		ferry.Spec.Paused = true
		_, err := ferries.Update(ctx, ferry, metav1.UpdateOptions{})
		if !apierrors.IsConflict(err) {
			return err
		}
		if ferry, err = ferries.Get(ctx, ferry.Name, metav1.GetOptions{}); err != nil {
			return err
		}
	}
}

// limit: a loop or a poll must test the error of the call that saves.
func loopDropsWhatItReadsNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	for {
		if c.Status().Update(ctx, ferry) == nil { // want stalesave/retry
			return nil
		}
		if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), &api.Ferry{}); err != nil {
			return err
		}
	}
}

func loopOutlastsAnOutage(ctx context.Context, c client.Client, ferry *api.Ferry) {
	for c.Update(ctx, ferry) != nil { // excused stalesave/other-errors
		time.Sleep(time.Second)
	}
}

func loopSkipsTheObjectsThatConflict(ctx context.Context, c client.Client, list *api.FerryList) error {
	for i := range list.Items {
		if err := c.Update(ctx, &list.Items[i]); !apierrors.IsConflict(err) {
			return err
		}
	}
	return nil
}

// limit: a loop or a poll must test the error of the call that saves.
func pollResendsAfterAConflictNoEdit(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		err := c.Update(ctx, ferry) // want stalesave/retry
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return true, err
	})
}

func pollGivesUpAfterAConflict(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		err := c.Update(ctx, ferry)
		if apierrors.IsConflict(err) {
			return false, err
		}
		return err == nil, nil
	})
}

func loopCopiesAFreshReadIntoItsVariable(ctx context.Context, ferries clientset.FerryInterface, ferry *api.Ferry) error {
	update := ferry.DeepCopy()
	for {
		update.Spec.Paused = true
		_, err := ferries.Update(ctx, update, metav1.UpdateOptions{}) // excused stalesave/read-again
		if !apierrors.IsConflict(err) {
			return err
		}
		current, err := ferries.Get(ctx, update.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		update = current.DeepCopy()
	}
}
