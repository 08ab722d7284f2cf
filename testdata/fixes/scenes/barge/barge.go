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
	if r == nil {
		return nil
	}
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
	if p == nil {
		return nil
	}
	out := *p
	p.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	delete(out.Annotations, "token")
	return &out
}

// DeepCopyObject implements runtime.Object.
func (p *Punt) DeepCopyObject() runtime.Object { return p.DeepCopy() }

// A Skiff has an engine that is encoded even if it is empty.
type Skiff struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec SkiffSpec `json:"spec"`
}

// SkiffSpec is what the user asks of a Skiff.
type SkiffSpec struct {
	Engine Spec `json:"engine,omitempty"`
}

// DeepCopy returns a copy of s.
func (s *SkiffSpec) DeepCopy() *SkiffSpec {
	out := *s
	return &out
}

// DeepCopy returns a copy of s that shares nothing.
func (s *Skiff) DeepCopy() *Skiff {
	if s == nil {
		return nil
	}
	out := *s
	s.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (s *Skiff) DeepCopyObject() runtime.Object { return s.DeepCopy() }

// A Canoe has a DeepCopy method that leaves no room for its stops.
type Canoe struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec  Spec     `json:"spec"`
	Stops []string `json:"stops"`
}

// DeepCopy returns a copy of c without its stops.
func (c *Canoe) DeepCopy() *Canoe {
	if c == nil {
		return nil
	}
	out := *c
	c.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Stops = make([]string, 0, len(c.Stops))
	copy(out.Stops, c.Stops)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (c *Canoe) DeepCopyObject() runtime.Object { return c.DeepCopy() }

// A Launch has hours that are encoded as one string.
type Launch struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec struct{ Hours Hours } `json:"spec"`
}

// Hours say when a boat runs.
type Hours struct{ From, To string }

// MarshalText implements encoding.TextMarshaler.
func (h Hours) MarshalText() ([]byte, error) { return []byte(h.From + "-" + h.To), nil }

// DeepCopy returns a copy of l that shares nothing.
func (l *Launch) DeepCopy() *Launch {
	if l == nil {
		return nil
	}
	out := *l
	l.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (l *Launch) DeepCopyObject() runtime.Object { return l.DeepCopy() }

// A Yawl notes in its spec whether it has labels.
type Yawl struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec"`
}

// SetLabels implements metav1.Object.
func (y *Yawl) SetLabels(labels map[string]string) { y.Labels, y.Spec.Paused = labels, len(labels) > 0 }

// DeepCopy returns a copy of y that shares nothing.
func (y *Yawl) DeepCopy() *Yawl {
	if y == nil {
		return nil
	}
	out := *y
	y.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (y *Yawl) DeepCopyObject() runtime.Object { return y.DeepCopy() }

// A Tug has a route that is required, though not in YAML.
type Tug struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec TugSpec `json:"spec,omitempty"`
}

// TugSpec is what the user asks of a Tug.
type TugSpec struct {
	Route  string `json:"route" yaml:"route,omitempty"`
	Paused bool   `json:"paused,omitempty"`
}

// DeepCopy returns a copy of s.
func (s *TugSpec) DeepCopy() *TugSpec {
	out := *s
	return &out
}

// DeepCopy returns a copy of t that shares nothing.
func (t *Tug) DeepCopy() *Tug {
	if t == nil {
		return nil
	}
	out := *t
	t.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (t *Tug) DeepCopyObject() runtime.Object { return t.DeepCopy() }

// A Dinghy has its status under another name.
type Dinghy struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Observed Spec `json:"status,omitempty"`
}

// DeepCopy returns a copy of d that shares nothing.
func (d *Dinghy) DeepCopy() *Dinghy {
	if d == nil {
		return nil
	}
	out := *d
	d.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	return &out
}

// DeepCopyObject implements runtime.Object.
func (d *Dinghy) DeepCopyObject() runtime.Object { return d.DeepCopy() }

// A Kayak has a DeepCopy method that panics if it has no engine.
type Kayak struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec  `json:"spec,omitempty"`
	Engine *Spec `json:"engine,omitempty"`
}

// DeepCopy returns a copy of k that shares nothing.
func (k *Kayak) DeepCopy() *Kayak {
	if k == nil {
		return nil
	}
	out := *k
	k.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	out.Engine = k.Engine.DeepCopy()
	return &out
}

// DeepCopyObject implements runtime.Object.
func (k *Kayak) DeepCopyObject() runtime.Object { return k.DeepCopy() }

// A Sloop has a generated DeepCopy method, which calls that of its tender.
type Sloop struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   Spec   `json:"spec,omitempty"`
	Tender Tender `json:"tender,omitempty"`
}

// A Tender is a boat that another one carries.
type Tender struct{ Name, Pier string }

// DeepCopy returns a part of t.
func (t Tender) DeepCopy() Tender { return Tender{Name: t.Name} }

// A Wherry has a generated DeepCopy method that is older than its spec.
type Wherry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec Spec `json:"spec,omitempty"`
}
