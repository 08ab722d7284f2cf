package access

import (
	"slices"
	"strings"
)

// A Field is a place in an API object as the server sees it. Typed and
// Unstructured objects give the same fields. The empty Field is the whole object.
type Field Path

// A Part is a set of the sections of an object that the server stores separately.
type Part uint8

// The parts.
const (
	Identity Part = 1 << iota // name, kind, and the metadata that the server keeps
	Metadata                  // labels, annotations, finalizers and owner references
	Spec                      // also the body of a kind without a spec, such as a Secret's data
	Status
	Whole = Identity | Metadata | Spec | Status
)

// FieldOf returns the field that a path from an object's struct leads to.
func FieldOf(path Path) Field {
	if len(path) > 1 && path[0] == Content && path[1].Leaves() {
		path = path[2:]
	}
	field := Field(slices.DeleteFunc(slices.Clone(path), Step.Leaves))
	if len(field) > 0 && field[0] == "metadata" {
		field[0] = Meta
	}
	return field
}

// Part returns the parts that the field lies in.
func (f Field) Part() Part {
	switch {
	case len(f) == 0 || f[0] == Elem:
		return Whole
	case f[0].is("Status"):
		return Status
	case f[0].is("TypeMeta", "Kind", "APIVersion", "ListMeta"):
		return Identity
	case f[0] != Meta:
		return Spec
	case len(f) == 1:
		return Identity | Metadata
	case f[1].is("Labels", "Annotations", "Finalizers", "OwnerReferences"):
		return Metadata
	}
	return Identity
}

// IsSpec reports whether the field is a spec or lies in one, as opposed to the
// body of a kind without a spec.
func (f Field) IsSpec() bool { return len(f) > 0 && f[0].is("Spec") }

// IsFinalizers reports whether the field is the list of finalizers.
func (f Field) IsFinalizers() bool { return len(f) == 2 && f[0] == Meta && f[1].is("Finalizers") }

// IsLifecycle reports whether the field is, or lies in, the finalizers or the deletion timestamp.
func (f Field) IsLifecycle() bool {
	return len(f) > 1 && f[0] == Meta && f[1].is("Finalizers", Deletion)
}

// IsInMap reports whether the field is, or lies in, one of the maps that the API is known for.
func (f Field) IsInMap() bool {
	return slices.ContainsFunc(f, func(step Step) bool { return step.is("Labels", "Annotations", "Data", "StringData", "BinaryData") })
}

// Contains reports whether g is f or lies in it.
func (f Field) Contains(g Field) bool {
	return len(f) <= len(g) && slices.EqualFunc(f, g[:len(f)], func(a, b Step) bool {
		return a.is(b) || a == Elem || b == Elem
	})
}

// Overlaps reports whether one of the fields contains the other.
func (f Field) Overlaps(g Field) bool { return f.Contains(g) || g.Contains(f) }

// Section returns the field's outermost section: Spec, Data, or one list or map
// of the metadata.
func (f Field) Section() Field {
	if len(f) > 1 && f[0] == Meta {
		return f[:2]
	}
	return f[:min(1, len(f))]
}

// Collection returns the outermost list or map that the field is an entry of,
// or else the field itself.
func (f Field) Collection() Field {
	if i := slices.Index(f, Elem); i > 0 {
		return f[:i]
	}
	return f
}

// String spells the field as a Go programmer selects it.
func (f Field) String() string {
	switch {
	case len(f) == 0:
		return "the whole object"
	case len(f) > 1 && f[0] == Meta:
		f = f[1:]
	}
	return strings.TrimSuffix(Path(f).String(), "[]")
}

// is ignores case, because JSON keys and Go fields differ in nothing else.
func (s Step) is(names ...Step) bool {
	return slices.ContainsFunc(names, func(name Step) bool { return strings.EqualFold(string(s), string(name)) })
}
