package model

import (
	"go/types"
	"slices"
	"strings"
)

// KeepsPatchBase reports whether fn returns a patch that refers to its first
// argument as the base.
func KeepsPatchBase(fn types.Object) bool {
	return fn != nil && pathOf(fn.Pkg()) == clientPkg && strings.Contains(fn.Name(), "MergeFrom")
}

// NestedSetter returns the function of the unstructured package that stores what
// the function getter returns, or "".
func NestedSetter(getter types.Object) string {
	if getter == nil || pathOf(getter.Pkg()) != unstructuredPkg || !strings.HasPrefix(getter.Name(), "Nested") {
		return ""
	}
	return "Set" + strings.TrimSuffix(getter.Name(), "Copy")
}

// MayReuseStorage reports whether pkg imports a controller-runtime so old that it
// may decode a reply into the maps and slices that an object already has.
func MayReuseStorage(pkg *types.Package) bool {
	return slices.ContainsFunc(pkg.Imports(), func(imported *types.Package) bool {
		return pathOf(imported) == clientPkg && imported.Complete() && imported.Scope().Lookup("SubResourceWriter") == nil
	})
}
