package model

import (
	"go/types"
	"reflect"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// IsEncoded reports whether encoding/json writes and reads the i-th field of a struct.
func IsEncoded(fields *types.Struct, i int) bool {
	return (fields.Field(i).Exported() || fields.Field(i).Embedded()) && reflect.StructTag(fields.Tag(i)).Get("json") != "-"
}

// IsTransientField reports whether the i-th field of t is one that an API type keeps from
// the server. That t is an API type, the field or another tells by its json tag.
func IsTransientField(t types.Type, i int) bool {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || IsEncoded(fields, i) {
		return false
	}
	return !encodesItself(t) && hasField(t, func(fields *types.Struct, j int) bool {
		_, isTagged := reflect.StructTag(fields.Tag(j)).Lookup("json")
		return isTagged
	})
}

// IsTransient reports whether a field of an object of type t, which may be nil, lives in
// memory alone. No request sends it, and each reply clears it.
func IsTransient(t types.Type, field access.Field) bool {
	for t != nil && len(field) > 0 {
		switch under := t.Underlying().(type) {
		case *types.Pointer:
			t = under.Elem()
		case interface{ Elem() types.Type }:
			t, field = under.Elem(), field[1:]
		case *types.Struct:
			i := indexOf(under, field[0])
			if i < 0 || IsTransientField(t, i) {
				return i >= 0
			}
			t, field = under.Field(i).Type(), field[1:]
		default:
			return false
		}
	}
	return false
}

// declarationOf returns a field that owner, which may be nil, itself declares, and its tag. Otherwise the field is nil.
func declarationOf(owner types.Type, name access.Step) (*types.Var, string) {
	if owner == nil {
		return nil, ""
	}
	if fields, ok := owner.Underlying().(*types.Struct); ok {
		if i := indexOf(fields, name); i >= 0 {
			return fields.Field(i), fields.Tag(i)
		}
	}
	return nil, ""
}

func indexOf(fields *types.Struct, name access.Step) int {
	for i := range fields.NumFields() {
		if fields.Field(i).Name() == string(name) {
			return i
		}
	}
	return -1
}

// IsTagged reports whether t is a struct with a tag on one of its fields, as all those of API objects are.
func IsTagged(t types.Type) bool {
	return hasField(t, func(fields *types.Struct, i int) bool { return fields.Tag(i) != "" })
}

// hasField reports whether t, which may be nil, is a struct with a field that passes the test.
func hasField(t types.Type, test func(fields *types.Struct, i int) bool) bool {
	if t == nil {
		return false
	}
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if test(fields, i) {
			return true
		}
	}
	return false
}
