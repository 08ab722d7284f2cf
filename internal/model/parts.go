package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// KindName names an API type in a form that travels in facts.
func KindName(t types.Type) string { return typeName(t) }

// IsAPIPart reports whether t is, or points to, an API object or a type that such objects are made of.
func IsAPIPart(t types.Type) bool {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return !types.IsInterface(t) && (IsTypedObject(t) || IsCopier(method(t, "DeepCopy")) || IsCopier(method(t, "DeepCopyInto")))
}

// FitsInObject reports whether the field of an API object can hold a t.
func FitsInObject(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Map:
		text, isBasic := under.Elem().Underlying().(*types.Basic)
		return isBasic && text.Kind() == types.String || IsAPIPart(t) || IsAPIPart(under.Elem())
	case *types.Slice:
		return IsAPIPart(t) || IsAPIPart(under.Elem())
	}
	return IsAPIPart(t)
}

// IsSelector reports whether a field of a workload or a Service holds the labels that it selects pods by.
func IsSelector(field access.Field) bool {
	return slices.Equal(field, access.Field{"Spec", "Selector"}) || slices.Equal(field, access.Field{"Spec", "Selector", "MatchLabels"})
}

// IsPodMetadata reports whether a field of a workload holds the labels or the annotations of its pods.
func IsPodMetadata(field access.Field) bool {
	n := len(field)
	return n >= 4 && slices.Equal(field[n-4:n-1], access.Field{"Spec", "Template", access.Meta}) && field.IsInMap()
}

// RunsOnce reports whether t, which may be nil, is a Job or a Pod, most of whose spec cannot change.
func RunsOnce(t types.Type) bool {
	return typeName(t) == "k8s.io/api/batch/v1.Job" || typeName(t) == "k8s.io/api/core/v1.Pod"
}

// IsReconciler reports whether a value of type t serves one reconcile after another.
func IsReconciler(t types.Type) bool {
	reconcile := method(t, "Reconcile")
	return reconcile != nil && slices.ContainsFunc(slices.Collect(reconcile.Signature().Params().Variables()), func(param *types.Var) bool {
		return IsRequest(param.Type())
	}) || method(t, "ReconcileKind") != nil
}

// SetsFieldsOf reports whether the effects do nothing but assign fields of the struct that an operand points to.
func SetsFieldsOf(effects []Effect, operand int) bool {
	return len(effects) > 0 && !slices.ContainsFunc(effects, func(effect Effect) bool {
		assigns, ok := effect.(Assigns)
		return !ok || assigns.At.Operand != operand || len(assigns.At.Path) == 0 || assigns.At.Path[1:].Leaves()
	})
}

// MetadataField returns the field of the metadata that fn, which may be nil, is the getter of.
func MetadataField(fn *types.Func) (access.Step, bool) {
	if fn == nil || !isMethod(0, 1)(fn) {
		return "", false
	}
	_, isAccessor := MetadataMethod(fn)
	return access.Step(strings.TrimPrefix(fn.Name(), "Get")), isAccessor
}

// IsPodTemplate reports whether t is a PodTemplateSpec, or points to one.
func IsPodTemplate(t types.Type) bool { return typeName(t) == "k8s.io/api/core/v1.PodTemplateSpec" }
