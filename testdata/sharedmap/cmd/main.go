// Command cmd fills in defaults once, from its flags and its configuration file.
package main

import (
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

var served = map[string]string{"app": "harbor"}

// placement: sharedmap/start-up
func selectorFromFlags(namespace string) *metav1.LabelSelector {
	labels := served
	labels["served-in"] = namespace // excused sharedmap/start-up
	return &metav1.LabelSelector{MatchLabels: labels}
}

type settings struct {
	metav1.TypeMeta
	Harbor string
}

// placement: sharedmap/start-up
func selectorFromSettings(s *settings) *metav1.LabelSelector {
	labels := served
	labels["harbor"] = s.Harbor // excused sharedmap/start-up
	return &metav1.LabelSelector{MatchLabels: labels}
}

func markerFromAnObject(object *metav1.PartialObjectMetadata) *metav1.PartialObjectMetadata {
	marker := &metav1.PartialObjectMetadata{ObjectMeta: metav1.ObjectMeta{Labels: served}}
	marker.Labels["harbor"] = object.Name // want sharedmap/global
	return marker
}

// placement: sharedmap/start-up
func selectorFromAName(name string) *metav1.LabelSelector {
	labels := served
	labels["harbor"] = name // want sharedmap/global
	return &metav1.LabelSelector{MatchLabels: labels}
}

func passesTheName(object *metav1.PartialObjectMetadata) { selectorFromAName(object.Name) }

func main() { selectorFromFlags(os.Args[1]) }
