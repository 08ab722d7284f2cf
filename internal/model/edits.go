package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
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

// CanPatchInstead reports whether fn is the Update of a controller-runtime client whose patches can take a lock.
func CanPatchInstead(fn types.Object) bool {
	return fn != nil && pathOf(fn.Pkg()) == clientPkg && fn.Name() == "Update" && fn.Pkg().Scope().Lookup("MergeFromWithOptimisticLock") != nil
}

// TwinFields returns the two fields of an event that hold the object which is in the
// given one. Since controller-runtime v0.7 there is only the first, and meta is nil.
func TwinFields(event types.Type, field access.Step) (object, meta *types.Var) {
	suffix := strings.TrimPrefix(strings.TrimPrefix(string(field), "Meta"), "Object")
	named := func(name string) *types.Var {
		found, _, _ := types.LookupFieldOrMethod(event, true, nil, name+suffix)
		variable, _ := found.(*types.Var)
		return variable
	}
	return named("Object"), named("Meta")
}

// ImportName returns what programs call a package, which for meta/v1 is not its own name.
func ImportName(pkg *types.Package) string {
	if pathOf(pkg) == metav1 {
		return "metav1"
	}
	return pkg.Name()
}
