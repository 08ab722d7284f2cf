package specmutation

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"fixtures/api"
	"fixtures/specmutation/record"
)

func normalizeEngine(spec api.FerrySpec) {
	spec.Engine.Fuel = strings.ToLower(spec.Engine.Fuel)
}

func (r *reconciler) writeThroughPointerThatValueCopyShares(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	normalizeEngine(ferry.Spec) // want specmutation/spec-saved
	return r.saveFinalizer(ctx, ferry)
}

func upperCaseRoute(spec api.FerrySpec) string {
	spec.Route = strings.ToUpper(spec.Route)
	return spec.Route
}

func (r *reconciler) writeToValueCopyOnly(ctx context.Context, req reconcile.Request) (string, error) {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return "", err
	}
	route := upperCaseRoute(ferry.Spec)
	return route, r.saveFinalizer(ctx, ferry)
}

func expandVariables(ferry *api.Ferry) error {
	encoded, err := json.Marshal(ferry)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(os.ExpandEnv(string(encoded))), ferry)
}

func (r *reconciler) decodedIntoWholeObject(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	if err := expandVariables(ferry); err != nil { // want specmutation/spec-saved
		return err
	}
	return r.saveFinalizer(ctx, ferry)
}

type pass struct{ ferry *api.Ferry }

func (p *pass) sortStops() { slices.Sort(p.ferry.Spec.Stops) }

func (r *reconciler) objectInStructField(ctx context.Context, req reconcile.Request) error {
	p := &pass{ferry: &api.Ferry{}}
	if err := r.Get(ctx, req.NamespacedName, p.ferry); err != nil {
		return err
	}
	p.sortStops() // want specmutation/spec-saved
	return r.saveFinalizer(ctx, p.ferry)
}

type builder interface {
	build(ferry *api.Ferry) *corev1.ConfigMap
}

type fareBuilder struct{}

func (fareBuilder) build(ferry *api.Ferry) *corev1.ConfigMap {
	if ferry.Spec.Fares["adult"] == "" {
		ferry.Spec.Fares["adult"] = "12"
	}
	return &corev1.ConfigMap{Data: ferry.Spec.Fares}
}

func (r *reconciler) builderBehindInterface(ctx context.Context, req reconcile.Request, b builder) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	fares := b.build(ferry) // want specmutation/spec-saved
	if err := r.Create(ctx, fares); err != nil {
		return err
	}
	return r.saveFinalizer(ctx, ferry)
}

func (r *reconciler) keyBuiltFromRequestFields(ctx context.Context, req reconcile.Request) error {
	var ferry api.Ferry
	if err := r.Get(ctx, types.NamespacedName{Namespace: req.Namespace, Name: req.Name}, &ferry); err != nil {
		return err
	}
	ferry.Default() // want specmutation/spec-saved
	return record.LastApplied(ctx, r.Client, &ferry)
}

func defaultRoute(u *unstructured.Unstructured) error {
	if _, found, err := unstructured.NestedString(u.Object, "spec", "route"); found || err != nil {
		return err
	}
	return unstructured.SetNestedField(u.Object, "coastal", "spec", "route")
}

func (r *reconciler) unstructuredDefaultsSavedWithFinalizer(ctx context.Context, req reconcile.Request) error {
	u := &unstructured.Unstructured{}
	u.SetGroupVersionKind(api.GroupVersion.WithKind("Ferry"))
	if err := r.Get(ctx, req.NamespacedName, u); err != nil {
		return err
	}
	if err := defaultRoute(u); err != nil { // want specmutation/spec-saved
		return err
	}
	controllerutil.AddFinalizer(u, api.Finalizer)
	return r.Update(ctx, u)
}

func (r *reconciler) defaultsSavedByCreateOrUpdate(ctx context.Context, req reconcile.Request) error {
	ferry, err := r.load(ctx, req)
	if err != nil {
		return err
	}
	_, err = controllerutil.CreateOrUpdate(ctx, r.Client, ferry, func() error {
		ferry.Default() // want specmutation/spec-saved
		controllerutil.AddFinalizer(ferry, api.Finalizer)
		return nil
	})
	return err
}
