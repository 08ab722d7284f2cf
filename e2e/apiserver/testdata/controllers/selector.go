package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/aliaslint/aliaslint/e2e/apiserver/harbor"
)

// sharedSelector should run a booth whose pods are labelled with the route, which has just changed.
type sharedSelector struct{ client.Client }

func (r *sharedSelector) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	ferry := &harbor.Ferry{}
	if err := r.Get(ctx, req.NamespacedName, ferry); err != nil {
		return reconcile.Result{}, err
	}
	if err := r.Create(ctx, boothOf(ferry, "inland")); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, r.Update(ctx, boothOf(ferry, ferry.Spec.Route))
}

func boothOf(ferry *harbor.Ferry, route string) *appsv1.Deployment {
	labels := map[string]string{"ferry": ferry.Name}
	booth := &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: ferry.Namespace, Name: ferry.Name},
		Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "till", Image: "till"}}},
			},
		},
	}
	booth.Spec.Template.Labels["route"] = route
	return booth
}
