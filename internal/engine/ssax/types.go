package ssax

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is the type error.
func IsError(t types.Type) bool { return types.Unalias(t) == errorType }

// IsBool reports whether t is a boolean type.
func IsBool(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsBoolean != 0
}

// Is reports whether t's underlying type is a T.
func Is[T types.Type](t types.Type) bool {
	_, ok := Core(t).(T)
	return ok
}

// Core returns t's underlying type or, for a type parameter such as
// P interface{ *T }, that of the first type in its constraint.
func Core(t types.Type) types.Type {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		if term := firstTerm(param.Constraint()); term != nil {
			return term
		}
	}
	return t.Underlying()
}

func firstTerm(t types.Type) types.Type {
	switch t := t.Underlying().(type) {
	case *types.Union:
		return firstTerm(t.Term(0).Type())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if term := firstTerm(embedded); term != nil {
				return term
			}
		}
		return nil
	default:
		return t
	}
}

// Indirect returns what t points to, or t if it is no pointer.
func Indirect(t types.Type) types.Type {
	if pointer, ok := Core(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// FieldOf returns the field that addr selects.
func FieldOf(addr *ssa.FieldAddr) *types.Var {
	return StructField(Indirect(addr.X.Type()), addr.Field)
}

// StructField returns the i-th field of the struct type t.
func StructField(t types.Type, i int) *types.Var { return Core(t).(*types.Struct).Field(i) }

// IsJSONMap reports whether t is a map from strings to any.
func IsJSONMap(t types.Type) bool {
	m, ok := Core(t).(*types.Map)
	if !ok {
		return false
	}
	element, ok := m.Elem().Underlying().(*types.Interface)
	return ok && element.Empty()
}

// TypeName returns the declaration of t, or of what it points to, or nil.
func TypeName(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(Indirect(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}
