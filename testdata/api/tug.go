package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A Tug is a custom resource with fields that are never encoded. No fixture saves its status by the subresource.
type Tug struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   TugSpec   `json:"spec,omitempty"`
	Status TugStatus `json:"status,omitempty"`

	// Pilot is looked up by each reconcile.
	Pilot string `json:"-"`
}

// TugSpec is what the user asks for.
type TugSpec struct {
	Channel string `json:"channel,omitempty"`
	// CallSign is read from a Secret.
	CallSign string `json:"-"`
}

// TugStatus is what the controller observed.
type TugStatus struct {
	Phase string `json:"phase,omitempty"`
	Ready bool   `json:"ready,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (t *Tug) DeepCopyObject() runtime.Object {
	out := *t
	t.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}
