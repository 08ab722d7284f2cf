// Package barge declares kinds whose copies or patches hold less, or more, than they seem to.
package barge

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// A Barge has a DeepCopy method that forgets its spec.
type Barge struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec,omitempty"`
}

// A Raft has no spec at all once that is zero.
type Raft struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec,omitzero"`
}

// Spec is what the user asks for.
type Spec struct {
	Route  string `json:"route,omitempty"`
	Paused bool   `json:"paused,omitempty"`
}

// DeepCopy returns a part of b.
func (b *Barge) DeepCopy() *Barge {
	return &Barge{TypeMeta: b.TypeMeta, ObjectMeta: *b.ObjectMeta.DeepCopy()}
}

// DeepCopyObject implements runtime.Object.
func (b *Barge) DeepCopyObject() runtime.Object { return b.DeepCopy() }

// DeepCopy returns a copy of r that shares nothing.
func (r *Raft) DeepCopy() *Raft {
	out := *r
	r.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (r *Raft) DeepCopyObject() runtime.Object { return r.DeepCopy() }

// Default fills in the route only in the first round.
func (r *Raft) Default() {
	if len(r.Finalizers) == 0 && r.Spec.Route == "" {
		r.Spec.Route = "coastal"
	}
}

// DeepCopy returns a copy of s.
func (s *Spec) DeepCopy() *Spec {
	out := *s
	return &out
}

// A Punt has a DeepCopy method that does more than to copy.
type Punt struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec,omitempty"`
}

// DeepCopy returns a copy of p without its token.
func (p *Punt) DeepCopy() *Punt {
	out := *p
	p.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	delete(out.Annotations, "token")
	return &out
}

// DeepCopyObject implements runtime.Object.
func (p *Punt) DeepCopyObject() runtime.Object { return p.DeepCopy() }
