// Package parts builds objects and labels them.
package parts

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var harborLabels = map[string]string{"harbor": "north"}

// Account returns an object that holds the package's own labels.
func Account() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Labels: harborLabels}}
}

// Booth returns a workload whose labels are its selector too.
func Booth(name string) *appsv1.Deployment {
	labels := map[string]string{"booth": name}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Labels: labels},
		Spec:       appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}},
	}
}

// Label sets one label.
func Label(object metav1.Object, key, value string) {
	labels := object.GetLabels()
	if labels == nil {
		labels = map[string]string{}
		object.SetLabels(labels)
	}
	labels[key] = value
}

// Merged writes into its first argument, and returns that.
func Merged(labels, more map[string]string) map[string]string {
	maps.Copy(labels, more)
	return labels
}
