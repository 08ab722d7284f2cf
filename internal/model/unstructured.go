package model

import (
	"go/types"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

const (
	unstructuredPkg  = metav1 + "/unstructured"
	unstructuredType = unstructuredPkg + ".Unstructured"
)

// UnstructuredMeta leads from an Unstructured to its metadata.
var UnstructuredMeta = access.Path{access.Content, access.Deref, "metadata", access.Deref}

func unstructuredObjects() library {
	content := receiver.to(access.Content)
	r := rows{}
	for name := range strings.FieldsSeq(sharedMetadata) {
		r.add(unstructuredType, "Get"+name, Returns{Extracted{}})
	}
	for name := range strings.FieldsSeq(sharedMetadata + " " + plainMetadata) {
		r.add(unstructuredType, "Set"+name, Assigns{receiver.to(UnstructuredMeta...).dot(access.Step(name)), Fresh{}})
	}
	r.add(unstructuredType, "SetKind SetAPIVersion SetGroupVersionKind", Alters{content.to("kind")})
	r.add(unstructuredType, "UnmarshalJSON", Decodes{Into: receiver})
	r.add(unstructuredType, "MarshalJSON", Returns{DeepCopy{receiver}})
	for _, owner := range []string{unstructuredType, RuntimePackage + ".Unstructured"} {
		r.add(owner, "UnstructuredContent", Returns{content})
		r.add(owner, "SetUnstructuredContent", Assigns{content, arg(0)})
	}
	r.add(unstructuredPkg, "NestedMap NestedSlice NestedStringMap NestedNullCoercingStringMap NestedStringSlice NestedFieldCopy", Returns{Extracted{}})
	r.add(unstructuredPkg, "NestedFieldNoCopy", Returns{arg(0).dot(Keys)})
	r.add(unstructuredPkg, "SetNestedField SetNestedMap SetNestedSlice SetNestedStringMap SetNestedStringSlice RemoveNestedField",
		Assigns{arg(0).dot(Keys), Fresh{}})
	items := receiver.to(access.Items).elems()
	r.add(unstructuredType+"List", "EachListItem", Calls{Func: arg(0), Args: []Source{items.address()}})
	r.add(unstructuredType+"List", "EachListItemWithAlloc", Calls{Func: arg(0), Args: []Source{New{Holds: items}}})
	for _, converter := range []string{RuntimePackage + ".UnstructuredConverter", RuntimePackage + ".unstructuredConverter"} {
		r.add(converter, "ToUnstructured", Returns{ContentOf{arg(0)}})
		r.add(converter, "FromUnstructured", Decodes{Into: arg(1)})
	}
	return library{funcs: r}
}

// IsUnstructured reports whether t is Unstructured or points to it.
func IsUnstructured(t types.Type) bool { return typeName(t) == unstructuredType }

// IsUnstructuredList reports whether t, which may be nil, is UnstructuredList or points to it.
func IsUnstructuredList(t types.Type) bool { return typeName(t) == unstructuredType+"List" }

// OnUnstructured returns the effects of an interface method whose receiver is
// an Unstructured.
func OnUnstructured(fn *types.Func) ([]Effect, bool) {
	effects, ok := table.funcs[unstructuredType+"."+fn.Name()]
	return effects, ok
}
