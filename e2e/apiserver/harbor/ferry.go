// Package harbor holds what the tests share with the controllers that they run:
// a custom resource, and the report that a controller prints.
package harbor

import (
	"errors"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// GroupVersion names the API group of Ferry.
var GroupVersion = schema.GroupVersion{Group: "harbor.example.com", Version: "v1"}

// Finalizer is the one that the controllers add.
const Finalizer = "harbor.example.com/berth"

// What another writer puts in a ferry.
const (
	RivalFinalizer = "rival.example.com/hold"
	RivalRoute     = "northern"
)

// DefaultCapacity applies to a Ferry whose spec gives none.
const DefaultCapacity = 100

// A Ferry is a custom resource with a status subresource.
type Ferry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`

	Spec   FerrySpec   `json:"spec"`
	Status FerryStatus `json:"status,omitzero"`
}

// FerrySpec is what the user asks for.
type FerrySpec struct {
	Route    string `json:"route,omitempty"`
	Capacity int32  `json:"capacity,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
}

// FerryStatus is what a controller observed.
type FerryStatus struct {
	Phase      string             `json:"phase,omitempty"`
	FreeSeats  int32              `json:"freeSeats,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// DeepCopy returns a copy of f that shares nothing.
func (f *Ferry) DeepCopy() *Ferry {
	if f == nil {
		return nil
	}
	out := *f
	out.ObjectMeta, out.Status = *f.ObjectMeta.DeepCopy(), *f.Status.DeepCopy()
	return &out
}

// DeepCopyObject implements runtime.Object.
func (f *Ferry) DeepCopyObject() runtime.Object { return f.DeepCopy() }

// DeepCopy returns a copy of s that shares nothing.
func (s *FerrySpec) DeepCopy() *FerrySpec {
	out := *s
	return &out
}

// DeepCopy returns a copy of s that shares nothing.
func (s *FerryStatus) DeepCopy() *FerryStatus {
	out := *s
	out.Conditions = slices.Clone(s.Conditions)
	return &out
}

// NewClient returns a client that knows Ferry, the core kinds and the workloads.
func NewClient(config *rest.Config) (client.Client, error) {
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(GroupVersion, &Ferry{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	if err := errors.Join(corev1.AddToScheme(scheme), appsv1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	return client.New(config, client.Options{Scheme: scheme})
}
