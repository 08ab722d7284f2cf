// Package clusterapi holds fixtures for Cluster API's patch helper and conditions.
package clusterapi

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/cluster-api/util/annotations"
	"sigs.k8s.io/cluster-api/util/conditions"
	"sigs.k8s.io/cluster-api/util/patch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"fixtures/api"
)

func helperMadeAfterChange(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	return helper.Patch(ctx, ferry) // want mergefrom/late-base
}

func helperMadeFromLiveObjectBeforeChange(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, ferry)) }()
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	return nil
}

func helperMadeFromOneObjectAndGivenAnother(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	changed := ferry.DeepCopy()
	changed.Spec.Paused = true
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	return helper.Patch(ctx, changed)
}

func save(ctx context.Context, c client.Client, obj client.Object) error {
	helper, err := patch.NewHelper(obj, c)
	if err != nil {
		return err
	}
	return helper.Patch(ctx, obj)
}

func helperMadeAndUsedBackToBack(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	annotations.AddAnnotations(ferry, map[string]string{"restart": "now"})
	return save(ctx, c, ferry) // want mergefrom/late-base
}

type scope struct {
	ferry  *api.Ferry
	helper *patch.Helper
}

func newScope(c client.Client, ferry *api.Ferry) (*scope, error) {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return nil, err
	}
	return &scope{ferry: ferry, helper: helper}, nil
}

func (s *scope) close(ctx context.Context) error { return s.helper.Patch(ctx, s.ferry) }

func changeBeforeScope(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	conditions.Set(ferry, api.Ready(metav1.ConditionTrue))
	s, err := newScope(c, ferry)
	if err != nil {
		return err
	}
	return s.close(ctx) // want mergefrom/late-base
}

func changeInsideScope(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	s, err := newScope(c, ferry)
	if err != nil {
		return err
	}
	conditions.Set(s.ferry, api.Ready(metav1.ConditionTrue))
	return s.close(ctx)
}

func helperPatchErasesNothing(ctx context.Context, c client.Client, ferry *api.Ferry) (string, error) {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return "", err
	}
	ferry.Spec.Paused = true
	ferry.Status.Phase = "Held"
	if err := helper.Patch(ctx, ferry); err != nil {
		return "", err
	}
	return ferry.Status.Phase, nil
}

func getErasesWhatHelperWouldSend(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	if err := c.Get(ctx, client.ObjectKeyFromObject(ferry), ferry); err != nil { // want writeback/erased
		return err
	}
	return helper.Patch(ctx, ferry)
}

func saveProgress(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	ferry.Status.Trips++
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	ferry.Status.Phase = "Boarding"
	return helper.Patch(ctx, ferry) // excused mergefrom/sent-by-caller
}

func outerHelperSendsWhatTheInnerOneMisses(ctx context.Context, c client.Client, ferry *api.Ferry) (err error) {
	helper, err := patch.NewHelper(ferry, c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, helper.Patch(ctx, ferry)) }()
	return saveProgress(ctx, c, ferry)
}
