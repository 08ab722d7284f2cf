// Package access describes ways into a value: physical paths through memory,
// and the fields of an API object that they stand for.
package access

import (
	"slices"
	"strings"
)

// A Step is the name of a struct field, a constant key of a JSON map, or one of
// the constants below.
type Step string

// The steps that are not names.
const (
	Deref Step = "*"  // what a pointer, map, slice or interface refers to
	Elem  Step = "[]" // any element of an array, slice or map
	Addr  Step = "&"  // the address of a location; Deref undoes it
	Rest  Step = "…"  // anything further on, behind at least one Deref
)

// Steps that the engine and the model both use.
const (
	Meta       Step = "ObjectMeta"
	Content    Step = "Object" // the map that holds everything in an Unstructured
	Items      Step = "Items"
	Conditions Step = "Conditions"
	Deletion   Step = "DeletionTimestamp"
	// IfUnstructured is Content in an object of unknown type. In a typed object it leads nowhere.
	IfUnstructured Step = "Object?"
)

// Leaves reports whether the step leads out of the storage that it starts in.
func (s Step) Leaves() bool { return s == Deref || s == Rest }

// IsName reports whether the step is a field or a key.
func (s Step) IsName() bool { return s != Deref && s != Elem && s != Addr && s != Rest }

// A Path is a sequence of steps.
type Path []Step

// Leaves reports whether the path goes through a pointer, map or slice.
func (p Path) Leaves() bool { return slices.ContainsFunc(p, Step.Leaves) }

// Then returns p followed by more, in new storage.
func (p Path) Then(more ...Step) Path { return slices.Concat(p, more) }

// String spells the path as Go selectors, such as "Spec.Ports[].Name".
func (p Path) String() string {
	var text strings.Builder
	for _, step := range p {
		switch {
		case step == Elem:
			text.WriteString("[]")
		case step.IsName():
			text.WriteString("." + string(step))
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}
