package dispatch

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// holderOf returns the field or package-level variable at addr, or nil.
func holderOf(addr ssa.Value) types.Object {
	switch addr := addr.(type) {
	case *ssa.FieldAddr:
		return ssax.FieldOf(addr).Origin()
	case *ssa.Global:
		return addr.Object()
	}
	return nil
}

// sources returns what the package stores in the field or variable that v is read from.
func (x *Index) sources(v ssa.Value) []ssa.Value {
	holder := holderOf(ssax.Loaded(v))
	if field, ok := v.(*ssa.Field); ok {
		holder = ssax.StructField(field.X.Type(), field.Field).Origin()
	}
	if holder == nil || holder.Pkg() != x.pkg.Pkg {
		return nil
	}
	return x.stored[holder]
}

// TypesOf returns the types that the interface value v is made from, if the
// package shows all of them. One may be another interface.
func (x *Index) TypesOf(v ssa.Value) []types.Type {
	sources := x.sources(v)
	if len(sources) == 0 {
		sources = []ssa.Value{v}
	}
	var all []types.Type
	for _, source := range sources {
		t := ssax.Unboxed(source).Type()
		if types.Identical(t, v.Type()) {
			return nil
		}
		if !slices.ContainsFunc(all, func(other types.Type) bool { return types.Identical(t, other) }) {
			all = append(all, t)
		}
	}
	return all
}
