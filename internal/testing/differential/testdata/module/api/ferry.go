// Package api declares the custom resource that generated programs work on.
package api

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/aliaslint/aliaslint/internal/testing/differential/probe"
	"github.com/aliaslint/aliaslint/internal/testing/differential/server"
)

type Ferry struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec   Section
	Status Section

	// Lineage is for the server alone.
	Lineage server.Lineage
}

// A Section has a scalar and each kind of reference. The list has one element,
// since the engine does not tell elements apart.
type Section struct {
	Route   string
	Captain *string
	Cargo   map[string]string
	Stops   []Stop
}

type Stop struct{ Port, Pier string }

func (f *Ferry) DeepCopy() *Ferry {
	copied := *f
	copied.Labels, copied.Spec, copied.Status = maps.Clone(f.Labels), *f.Spec.DeepCopy(), *f.Status.DeepCopy()
	copied.Lineage.CopiedAt = probe.Here()
	return &copied
}

func (s *Section) DeepCopy() *Section {
	return &Section{s.Route, new(*s.Captain), maps.Clone(s.Cargo), slices.Clone(s.Stops)}
}
