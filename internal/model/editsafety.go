package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// IsWellKnown is IsLibrary for code that must not mistake a user's module for the
// standard library, whose paths also have no dot.
func IsWellKnown(path string) bool {
	if !IsStandard(path) {
		return IsLibrary(path) || withinAny(path, []string{"k8s.io/utils", pkgErrors})
	}
	return withinAny(path, strings.Fields("bytes cmp context crypto encoding errors fmt hash log maps math net path reflect regexp slices sort strconv strings sync time unicode"))
}

// Synchronises reports whether a library function takes or gives up a lock, or waits for another goroutine.
func Synchronises(fn *types.Func) bool {
	return withinAny(pathOf(fn.Pkg()), []string{"sync", "k8s.io/utils/keymutex"})
}

// IsInList reports whether a field of an object of type t, which may be nil, may be or lie in a
// list. A merge patch replaces a list as a whole.
func IsInList(t types.Type, field access.Field) bool {
	if field.Part() == access.Metadata {
		return !field.IsInMap()
	}
	if t == nil || IsUnstructured(t) {
		return true
	}
	for {
		switch under := t.Underlying().(type) {
		case *types.Pointer:
			t = under.Elem()
		case *types.Slice:
			return !types.Identical(under.Elem(), types.Typ[types.Byte])
		case *types.Map:
			if len(field) == 0 {
				return false
			}
			t, field = under.Elem(), field[1:]
		case *types.Struct:
			members := slices.Collect(under.Fields())
			if len(field) == 0 {
				return false
			}
			i := slices.IndexFunc(members, func(member *types.Var) bool { return member.Name() == string(field[0]) })
			if i < 0 {
				return true
			}
			t, field = members[i].Type(), field[1:]
		default:
			return types.IsInterface(t)
		}
	}
}

// IsFilledInByServer reports whether t is a built-in kind whose spec holds values that
// the server assigns and then guards against change.
func IsFilledInByServer(t types.Type) bool {
	return slices.Contains(append(qualified("k8s.io/api/core/v1", "Service Pod PersistentVolume PersistentVolumeClaim Node"), "k8s.io/api/batch/v1.Job"), typeName(t))
}

// IsSecret reports whether t is a Secret, whose values are often generated once.
func IsSecret(t types.Type) bool { return typeName(t) == "k8s.io/api/core/v1.Secret" }

// ReturnsPointerTo reports whether fn only returns the address of a copy of its argument.
func ReturnsPointerTo(fn types.Object) bool {
	return fn != nil && (pathOf(fn.Pkg()) == "k8s.io/utils/ptr" && fn.Name() == "To" || pathOf(fn.Pkg()) == "k8s.io/utils/pointer")
}

// RepeatsCallback reports whether fn may call the function that it is given again, as a retry does.
func RepeatsCallback(fn types.Object) bool {
	if fn == nil {
		return false
	}
	effects, _ := Listed(fn)
	return slices.ContainsFunc(effects, func(effect Effect) bool { calls, ok := effect.(Calls); return ok && calls.Repeats })
}

// typeOfField returns the type of a field of an object of type t. Either may be nil.
func typeOfField(t types.Type, field access.Field) types.Type {
	for _, step := range field {
		if t == nil {
			break
		}
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, string(step))
		if t = nil; member != nil {
			t = member.Type()
		}
	}
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// IsMap reports whether a field of an object of type t, which may be nil, is a whole map.
func IsMap(t types.Type, field access.Field) bool {
	if t = typeOfField(t, field); t == nil {
		return field.IsInMap() && !slices.Contains(field, access.Elem)
	}
	_, ok := t.Underlying().(*types.Map)
	return ok
}

// HasSeveralFields reports whether a field of an object of type t, which may be nil, is a struct of several fields.
func HasSeveralFields(t types.Type, field access.Field) bool {
	if t = typeOfField(t, field); t == nil {
		return false
	}
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() > 1
}

// IsTime reports whether t is a point in time, or points to one.
func IsTime(t types.Type) bool {
	return slices.Contains([]string{"time.Time", metav1 + ".Time", metav1 + ".MicroTime"}, typeName(t))
}

// ComparesByReflection reports whether fn, which may be nil, also compares unexported fields.
func ComparesByReflection(fn types.Object) bool {
	return fn != nil && nameOf(fn) == "reflect.DeepEqual"
}
