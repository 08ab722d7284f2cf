package flux

import (
	"context"
	"errors"

	"github.com/fluxcd/pkg/runtime/conditions"
	"github.com/fluxcd/pkg/runtime/patch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func helperStoresADefaultWithTheStatus(ctx context.Context, c client.Client, req reconcile.Request) (err error) {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(ferry, c)
	defer func() { err = errors.Join(err, patcher.Patch(ctx, ferry)) }()
	if ferry.Spec.Capacity == 0 {
		ferry.Spec.Capacity = 100 // want specmutation/spec-saved
	}
	ferry.Status.Trips = ferry.Spec.Capacity
	return nil
}

func defaultsAreAppliedBeforeTheHelperIsMade(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	ferry.Default()
	patcher := patch.NewSerialPatcher(ferry, c)
	ferry.Status.Trips = ferry.Spec.Capacity
	return patcher.Patch(ctx, ferry)
}

func controllerKeepsItsOwnValuesInTheSpec(ctx context.Context, c client.Client, req reconcile.Request, assigned string) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(ferry, c)
	if ferry.Spec.Capacity == 0 {
		ferry.Spec.Capacity = 100 // excused specmutation/controller-owned
	}
	ferry.Spec.Route = assigned
	ferry.Status.Phase = "Routed"
	return patcher.Patch(ctx, ferry)
}

func onlyAFailureSetsTheConditionAfterTheSnapshot(ctx context.Context, c client.Client, ferry *api.Ferry, isLeaking bool) error {
	conditions.MarkTrue(ferry, "Dry", "Inspected", "no leak")
	patcher := patch.NewSerialPatcher(ferry, c)
	if isLeaking {
		conditions.MarkFalse(ferry, "Dry", "Leaking", "water in the hold")
	}
	return patcher.Patch(ctx, ferry) // want mergefrom/late-base
}

func statusIsRebuiltAroundItsConditions(ctx context.Context, c client.Client, ferry *api.Ferry) error {
	conditions.MarkTrue(ferry, "Dry", "Inspected", "no leak")
	patcher := patch.NewSerialPatcher(ferry, c)
	kept := ferry.Status.DeepCopy()
	ferry.Status = api.FerryStatus{Phase: "Docked"}
	ferry.Status.Conditions = kept.Conditions
	return patcher.Patch(ctx, ferry) // want mergefrom/late-base
}

func namespaceIsFilledInForALookup(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(ferry, c)
	if ferry.Spec.Template.Namespace == "" {
		ferry.Spec.Template.Namespace = ferry.Namespace // want specmutation/spec-saved
	}
	ferry.Status.Phase = "Routed"
	return patcher.Patch(ctx, ferry)
}

func defaultComesFromAnotherField(ctx context.Context, c client.Client, req reconcile.Request) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, req.NamespacedName, ferry); err != nil {
		return err
	}
	patcher := patch.NewSerialPatcher(ferry, c)
	if ferry.Spec.Schedule.Last == "" {
		ferry.Spec.Schedule.Last = ferry.Spec.Schedule.First // want specmutation/spec-saved
	}
	ferry.Status.Phase = "Routed"
	return patcher.Patch(ctx, ferry)
}
