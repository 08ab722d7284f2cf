// Package world is what generated programs work on: an object, and a cache that
// notices its changes.
package world

import "encoding/json"

// An Object has each kind of reference at several depths. Every struct has a
// Name, and every map and slice has one element, since the engine does not tell
// elements apart.
type Object struct {
	Name   string
	Labels map[string]string
	Spec   Spec
	Status *Status
}

// A Spec is stored in its Object.
type Spec struct {
	Name     string
	Ports    []Port
	Template *Template
}

// A Status is stored apart from its Object.
type Status struct {
	Name    string
	Zones   map[string]*Template
	Current Template
}

// A Port is an element of a slice.
type Port struct {
	Name    string
	Options map[string]string
}

// A Template occurs in several places, so that programs can mix them up.
type Template struct {
	Name string
	Args []string
	Env  map[string]string
}

// Key is the key of every map.
const Key = "key"

// New returns an object that shares nothing.
func New() *Object {
	entry := func() map[string]string { return map[string]string{Key: ""} }
	template := func() *Template { return &Template{Args: []string{""}, Env: entry()} }
	return &Object{
		Labels: entry(),
		Spec:   Spec{Ports: []Port{{Options: entry()}}, Template: template()},
		Status: &Status{Zones: map[string]*Template{Key: template()}, Current: *template()},
	}
}

// DeepCopy copies everything.
func (o *Object) DeepCopy() *Object { return deepCopy(o) }

// DeepCopy copies everything.
func (s *Spec) DeepCopy() *Spec { return deepCopy(s) }

// DeepCopy copies everything.
func (t *Template) DeepCopy() *Template { return deepCopy(t) }

func deepCopy[T any](original *T) *T {
	copied := new(T)
	encoded, err := json.Marshal(original)
	if err == nil {
		err = json.Unmarshal(encoded, copied)
	}
	if err != nil {
		panic(err)
	}
	return copied
}

// AllLabels returns the object's own map.
func (o *Object) AllLabels() map[string]string { return o.Labels }

// Desired points into the object.
func (o *Object) Desired() *Spec { return &o.Spec }

// Observed returns a shallow copy.
func (o *Object) Observed() Status { return *o.Status }

// FirstPort points into a slice that the receiver's original shares.
func (s Spec) FirstPort() *Port { return &s.Ports[0] }

// Detached points to a shallow copy.
func (t Template) Detached() *Template { return &t }

// Same returns its argument.
func Same[T any](value T) T { return value }

// Apply calls back.
func Apply[T, R any](value T, callback func(T) R) R { return callback(value) }
