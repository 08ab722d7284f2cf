// Package api is an invented API group for the fixtures. Its types hold every
// kind of memory that a copy may or may not share.
package api

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API group.
var GroupVersion = schema.GroupVersion{Group: "harbor.example.com", Version: "v1"}

// Finalizer keeps a Ferry until it has left its berth.
const Finalizer = "harbor.example.com/berth"

// A Ferry is a custom resource with a status subresource.
type Ferry struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   FerrySpec   `json:"spec,omitempty"`
	Status FerryStatus `json:"status,omitempty"`
}

// FerrySpec is what the user asks for.
type FerrySpec struct {
	Route    string              `json:"route,omitempty"`
	Capacity int32               `json:"capacity,omitempty"`
	Paused   bool                `json:"paused,omitempty"`
	Schedule Schedule            `json:"schedule,omitempty"`
	Crew     *int32              `json:"crew,omitempty"`
	Engine   *Engine             `json:"engine,omitempty"`
	Stops    []string            `json:"stops,omitempty"`
	Decks    []Deck              `json:"decks,omitempty"`
	Fares    map[string]string   `json:"fares,omitempty"`
	Supplies corev1.ResourceList `json:"supplies,omitempty"`
	Template metav1.ObjectMeta   `json:"template,omitempty"`

	// Boiler is the old way to describe Engine.
	Boiler *Boiler `json:"boiler,omitempty"`
}

// A Schedule is a nested struct with no references in it.
type Schedule struct {
	First string `json:"first,omitempty"`
	Last  string `json:"last,omitempty"`
}

// An Engine is a nested struct behind a pointer.
type Engine struct {
	Fuel  string `json:"fuel,omitempty"`
	Power int32  `json:"power,omitempty"`
}

// A Boiler is what an Engine was in earlier releases.
type Boiler struct {
	Pressure int32 `json:"pressure,omitempty"`
}

// A Deck is a slice element with references of its own.
type Deck struct {
	Name  string   `json:"name"`
	Lanes []string `json:"lanes,omitempty"`
	Ramp  *Ramp    `json:"ramp,omitempty"`
}

// A Ramp leads onto a Deck.
type Ramp struct {
	Lowered bool `json:"lowered,omitempty"`
}

// FerryStatus is what the controller observed.
type FerryStatus struct {
	Phase      string             `json:"phase,omitempty"`
	Trips      int32              `json:"trips,omitempty"`
	DockedAt   *metav1.Time       `json:"dockedAt,omitempty"`
	Visited    []string           `json:"visited,omitempty"`
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// A FerryList is a list of Ferry objects.
type FerryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Ferry `json:"items"`
}

// Ready returns the Ready condition with the given status.
func Ready(status metav1.ConditionStatus) metav1.Condition {
	return metav1.Condition{Type: "Ready", Status: status, Reason: "Inspected"}
}

// Default fills in the fields that the user left out.
func (f *Ferry) Default() {
	if f.Spec.Capacity == 0 {
		f.Spec.Capacity = 100
	}
	if f.Spec.Route == "" {
		f.Spec.Route = "coastal"
	}
}

// Hub marks this version as the one that others convert through.
func (*Ferry) Hub() {}

// GetStatus returns the status of f, not a copy.
func (f *Ferry) GetStatus() *FerryStatus { return &f.Status }

// SetStatus replaces the status of f.
func (f *Ferry) SetStatus(status FerryStatus) { f.Status = status }

// MarkReady sets the Ready condition.
func (s *FerryStatus) MarkReady() {
	meta.SetStatusCondition(&s.Conditions, Ready(metav1.ConditionTrue))
}

// IsReady reports whether the Ready condition is true.
func (s *FerryStatus) IsReady() bool {
	return meta.IsStatusConditionTrue(s.Conditions, "Ready")
}
