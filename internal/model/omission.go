package model

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// IsSentAlone reports whether a merge patch for a field of an object of type t, which may be nil, says nothing of other
// fields: it is a scalar or the entry of a map of scalars, and no struct around it comes and goes, encodes itself, or has a required field.
func IsSentAlone(t types.Type, field access.Field) bool {
	for i := 1; i < len(field) && field[0] != access.Meta; i++ {
		if around := typeOfField(t, field[:i]); mayBeMissing(typeOfField(t, field[:i-1]), field[i-1]) || encodesItself(around) || hasRequiredField(around) {
			return false
		}
	}
	held := typeOfField(t, field.Collection())
	if encodesItself(t) || encodesItself(held) {
		return false
	}
	if held == nil {
		return field.Part() == access.Metadata && field.IsInMap() && slices.Contains(field, access.Elem)
	}
	if entries, ok := held.Underlying().(*types.Map); ok && len(field) > len(field.Collection()) {
		held = entries.Elem()
	}
	_, ok := held.Underlying().(*types.Basic)
	return ok
}

// IsOmittedWhenEmpty reports whether the encoding of an object of type t leaves out a field of
// the spec that has its zero value. One within a struct does not count, since that may be left behind empty.
func IsOmittedWhenEmpty(t types.Type, field access.Field) bool {
	_, tag := declarationOf(typeOfField(t, field[:len(field)-1]), field[len(field)-1])
	return len(field) == 2 && isOptional(tag)
}

func isOptional(tag string) bool { return hasOption(tag, "omitempty") || hasOption(tag, "omitzero") }

func hasOption(tag, option string) bool {
	return slices.Contains(strings.Split(reflect.StructTag(tag).Get("json"), ",")[1:], option)
}

// hasRequiredField reports whether t is a struct that a schema may refuse if a patch creates it with one field alone.
func hasRequiredField(t types.Type) bool {
	return hasField(t, func(fields *types.Struct, i int) bool { return IsEncoded(fields, i) && !isOptional(fields.Tag(i)) })
}

func encodesItself(t types.Type) bool {
	return t != nil && !IsUnstructured(t) && method(t, "MarshalJSON") != nil
}

// HasHooks reports whether a library that encodes or decodes a t, or goes to its metadata, runs a method of the user's.
func HasHooks(t types.Type) bool {
	return HasOwnPart(t, func(part *types.TypeName) bool {
		named, ok := part.Type().(*types.Named)
		return ok && slices.ContainsFunc(slices.Collect(named.Methods()), isHook)
	})
}

func isHook(method *types.Func) bool {
	_, isAccessor := MetadataMethod(method)
	return isAccessor || slices.Contains([]string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero", "GetObjectKind"}, method.Name())
}

func mayBeMissing(owner types.Type, name access.Step) bool {
	declared, tag := declarationOf(owner, name)
	if declared == nil {
		return false
	}
	_, isPointer := declared.Type().Underlying().(*types.Pointer)
	return isPointer || hasOption(tag, "omitzero")
}

// RenamesStatus reports whether t, which may be nil, encodes another field than Status as its status.
func RenamesStatus(t types.Type) bool {
	return hasField(t, func(fields *types.Struct, i int) bool {
		name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ",")
		return name == "status" && fields.Field(i).Name() != "Status"
	})
}
