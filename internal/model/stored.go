package model

import (
	"go/types"
	"strings"
)

// UntypedKind is the KindName of an Unstructured.
const UntypedKind = unstructuredType

// LeavesSpecUnread reports whether fn, which may be nil, does no more with an object than to send it, copy it,
// fill in its defaults, name its type, or work on its metadata.
func LeavesSpecUnread(fn *types.Func) bool {
	if fn == nil {
		return false
	}
	use, field := UseBy(fn)
	return use == Passes || field != nil || VerbOf(fn) != 0 || IsDefaulter(fn) || withinAny(pathOf(fn.Pkg()), []string{controllerutil, runtimeRoot + "/pkg/builder"})
}

// MayPublish reports whether fn, which may be nil, makes a request that stores its object.
func MayPublish(fn *types.Func) bool {
	return fn != nil && VerbOf(fn) != 0 && VerbOf(fn) != Get && VerbOf(fn) != List
}

// ReturnsRawReply reports whether fn, which may be nil, belongs to a REST request, whose reply may be any object.
func ReturnsRawReply(fn *types.Func) bool {
	return fn != nil && typeName(receiverOf(fn)) == "k8s.io/client-go/rest.Request"
}

// SetsNested reports whether fn, which may be nil, sets or removes a field in the content of an Unstructured.
func SetsNested(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == unstructuredPkg && (strings.HasPrefix(fn.Name(), "SetNested") || fn.Name() == "RemoveNestedField")
}

// MayHoldKind reports whether a t may be an object of the given kind, or a list of them.
func MayHoldKind(t, kind types.Type) bool {
	if list, ok := t.Underlying().(*types.Slice); ok {
		t = list.Elem()
	}
	return IsObjectInterface(t) || IsUnstructured(t) || IsUnstructuredList(t) || strings.TrimSuffix(KindName(t), "List") == KindName(kind)
}
