package informercopy

import (
	"context"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
)

func defaultGet(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	return nil
}

func defaultList(ctx context.Context, c client.Reader) error {
	var list api.FerryList
	if err := c.List(ctx, &list, client.InNamespace("harbor")); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].Labels["pier"] = "north"
	}
	return nil
}

func uncopiedGetThenMapWrite(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north" // want informercopy/cache-write
	return nil
}

func uncopiedGetThenFieldAssignment(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	ferry.Spec.Paused = true
	return nil
}

func uncopiedGetThenRemoveFinalizer(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	controllerutil.RemoveFinalizer(ferry, api.Finalizer) // want informercopy/cache-write
	return c.Update(ctx, ferry)
}

func uncopiedGetReplacedByUpdate(ctx context.Context, c client.Client, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	if err := c.Update(ctx, ferry); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	return nil
}

func uncopiedListThenPointeeWrite(ctx context.Context, c client.Reader) error {
	var list api.FerryList
	if err := c.List(ctx, &list, client.InNamespace("harbor"), client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	for _, ferry := range list.Items {
		ferry.Spec.Engine.Power = 0 // want informercopy/cache-write
	}
	return nil
}

func uncopiedListThenItemsSortedAndAssigned(ctx context.Context, c client.Reader) error {
	var list api.FerryList
	if err := c.List(ctx, &list, client.UnsafeDisableDeepCopy); err != nil {
		return err
	}
	slices.SortFunc(list.Items, func(a, b api.Ferry) int { return strings.Compare(a.Name, b.Name) })
	for i := range list.Items {
		list.Items[i].Spec.Paused = true
	}
	return nil
}

func uncopiedByOptionsField(ctx context.Context, c client.Reader) error {
	var list api.FerryList
	if err := c.List(ctx, &list, &client.ListOptions{UnsafeDisableDeepCopy: new(true)}); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].Labels["pier"] = "north" // want informercopy/cache-write
	}
	return nil
}

func optionsWithoutTheField(ctx context.Context, c client.Reader) error {
	var list api.FerryList
	if err := c.List(ctx, &list, &client.ListOptions{Namespace: "harbor"}); err != nil {
		return err
	}
	for i := range list.Items {
		list.Items[i].Labels["pier"] = "north"
	}
	return nil
}

func deepCopyExplicitlyKept(ctx context.Context, c client.Reader, key client.ObjectKey) error {
	ferry := &api.Ferry{}
	if err := c.Get(ctx, key, ferry, client.UnsafeDisableDeepCopyOption(false)); err != nil {
		return err
	}
	ferry.Labels["pier"] = "north"
	return nil
}

type objectReconciler struct{}

var _ reconcile.ObjectReconciler[*api.Ferry] = objectReconciler{}

func (objectReconciler) Reconcile(_ context.Context, ferry *api.Ferry) (reconcile.Result, error) {
	ferry.Labels["pier"] = "north"
	return reconcile.Result{}, nil
}
