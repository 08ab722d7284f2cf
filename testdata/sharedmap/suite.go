package sharedmap

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func boothOfAnEndToEndSuite(t *testing.T) *appsv1.Deployment {
	booth := &appsv1.Deployment{}
	booth.Spec.Template.Labels = map[string]string{"app": "booth"}
	booth.Spec.Selector = &metav1.LabelSelector{MatchLabels: booth.Spec.Template.Labels}
	booth.Spec.Template.Labels["test"] = t.Name() // excused sharedmap/test-suite
	return booth
}
