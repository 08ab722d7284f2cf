package model

import (
	"go/types"
	"maps"
	"slices"
)

// Entries returns all that the table names, each as "path.Name" or "path.Type.Member".
func Entries() []string {
	return slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Keys(table.funcs)), table.handlers, table.events)))
}

// EntryFor returns the name under which the table looks for a function, a variable or a type.
func EntryFor(object types.Object) string {
	if _, isType := object.(*types.TypeName); isType {
		return typeName(object.Type())
	}
	return nameOf(object)
}

// PathOf returns the import path of a package as entries spell it.
func PathOf(pkg *types.Package) string { return pathOf(pkg) }

// IsCore reports whether a path is in the standard library or in one of the modules that every controller uses.
func IsCore(path string) bool { return IsStandard(path) || isKubernetes(path) }
