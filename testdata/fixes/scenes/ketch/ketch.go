// Package ketch declares a kind with markers for the server, and kinds whose DeepCopy is wrong in one detail.
package ketch

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +kubebuilder:object:root=true

// A Ketch has rules for some of its fields.
type Ketch struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec,omitempty"`
}

// Spec is what the user asks of a Ketch.
type Spec struct {
	// +kubebuilder:default=4
	Berths int32  `json:"berths,omitempty"`
	Route  string `json:"route,omitempty"`
}

// +kubebuilder:validation:Enum=gaff;bermuda

// A Rig is a kind of sail.
type Rig string

// A Part is what all moving parts report.
type Part struct {
	State string `json:"state,omitempty"`
}

// A Gate hides the state of its Part from the encoding.
type Gate struct {
	Part     `json:",inline"`
	Position string `json:"state,omitempty"`
}

// A SpareRig has no marker of its own.
type SpareRig Rig

// +kubebuilder:object:root=true

// A Boat has one value as its spec.
type Boat[T any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec T `json:"spec,omitempty"`
}

// DeepCopy returns a copy of b that shares no metadata.
func (b *Boat[T]) DeepCopy() *Boat[T] {
	if b == nil {
		return nil
	}
	out := *b
	b.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (b *Boat[T]) DeepCopyObject() runtime.Object { return b.DeepCopy() }

// DeepCopy returns a copy of k that shares nothing.
func (k *Ketch) DeepCopy() *Ketch {
	if k == nil {
		return nil
	}
	out := *k
	k.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (k *Ketch) DeepCopyObject() runtime.Object { return k.DeepCopy() }

// A Mast carries sails.
type Mast struct {
	Sails []string `json:"sails,omitempty"`
}

// A Brig has a DeepCopy method that mixes up its masts.
type Brig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Fore Mast `json:"fore,omitempty"`
	Main Mast `json:"main,omitempty"`
}

// DeepCopy returns a copy of b with the same sails on both masts.
func (b *Brig) DeepCopy() *Brig {
	if b == nil {
		return nil
	}
	out := *b
	b.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Fore.Sails = slices.Clone(b.Fore.Sails)
	out.Main.Sails = slices.Clone(b.Fore.Sails)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (b *Brig) DeepCopyObject() runtime.Object { return b.DeepCopy() }

// A Cutter has a DeepCopy method that gives it a crew of zero where it had none.
type Cutter struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Crew *int32 `json:"crew,omitempty"`
}

// DeepCopy returns a copy of c that always has a crew.
func (c *Cutter) DeepCopy() *Cutter {
	if c == nil {
		return nil
	}
	out := *c
	c.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Crew = valueOrZero(c.Crew)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (c *Cutter) DeepCopyObject() runtime.Object { return c.DeepCopy() }

func valueOrZero(p *int32) *int32 {
	out := new(int32)
	if p != nil {
		*out = *p
	}
	return out
}

// A Junk has a DeepCopy method that does not take nil.
type Junk struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
}

// DeepCopy returns a copy of j that shares nothing.
func (j *Junk) DeepCopy() *Junk {
	out := *j
	j.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (j *Junk) DeepCopyObject() runtime.Object { return j.DeepCopy() }

// A Dhow has a DeepCopy method that clones the copy's metadata into itself, which empties its maps.
type Dhow struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Route string `json:"route,omitempty"`
}

// DeepCopy returns a copy of d without its labels.
func (d *Dhow) DeepCopy() *Dhow {
	if d == nil {
		return nil
	}
	out := *d
	out.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (d *Dhow) DeepCopyObject() runtime.Object { return d.DeepCopy() }

// A blank type, such as cgo declares, can have no fact.
type _ Rig
