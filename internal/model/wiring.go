package model

import (
	"go/types"
	"slices"
	"strings"
)

const (
	runtimeCache = runtimeRoot + "/pkg/cache"
	managerPkg   = runtimeRoot + "/pkg/manager"
	clusterPkg   = runtimeRoot + "/pkg/cluster"
)

var (
	// cacheOptions are the types on the way from a manager's options to the settings of its cache.
	cacheOptions = slices.Concat(
		[]string{managerPkg + ".Options", clusterPkg + ".Options"},
		qualified(runtimeCache, "Options ByObject DisableDeepCopyByObject"),
		qualified(clientPkg, "Options CacheOptions"),
	)
	// cacheUsers return something that reads from the cache which they are given or told to make.
	cacheUsers = slices.Concat(
		[]string{runtimeRoot + ".NewManager", managerPkg + ".New"},
		qualified(clusterPkg+".Cluster", "GetClient GetCache"),
		qualified(runtimeCache, "New BuilderWithOptions"),
		qualified(clientPkg, "NewNamespacedClient NewDryRunClient WithFieldOwner WithFieldValidation"),
	)
	directClients = append(qualified(clientPkg, "New NewWithWatch"), clusterPkg+".Cluster.GetAPIReader")
)

// IsCacheOptions reports whether t, or what it points to, can hold the settings of a manager's cache.
func IsCacheOptions(t types.Type) bool { return slices.Contains(cacheOptions, typeName(t)) }

// TurnsCopiesOff reports whether a field of the struct type t is the setting for all kinds of a cache.
func TurnsCopiesOff(t types.Type, field *types.Var) bool {
	return strings.HasSuffix(field.Name(), string(NoDeepCopy)) && typeName(t) == runtimeCache+".Options"
}

// ListsUncachedKinds reports whether a field holds the objects that a manager's client asks the server for.
func ListsUncachedKinds(field *types.Var) bool {
	return strings.HasSuffix(field.Name(), "DisableFor") && pathOf(field.Pkg()) == clientPkg ||
		field.Name() == "ClientDisableCacheFor" && pathOf(field.Pkg()) == managerPkg
}

// PassesOnCache reports whether the result of a function reads from the cache that its operands have.
func PassesOnCache(fn types.Object) bool { return slices.Contains(cacheUsers, nameOf(fn)) }

// MakesDirectClient reports whether the result of a function reads from the server.
func MakesDirectClient(fn types.Object) bool { return slices.Contains(directClients, nameOf(fn)) }

// PassesOnItsArguments reports whether a function returns some of what it is given, or of its elements.
func PassesOnItsArguments(fn types.Object) bool {
	return slices.Contains([]string{"slices", "maps", "cmp"}, pathOf(fn.Pkg()))
}

// IsReader reports whether t is an interface of controller-runtime that can read objects.
func IsReader(t types.Type) bool {
	get := method(t, "Get")
	return types.IsInterface(t) && get != nil && nameOf(get) == clientPkg+".Reader.Get"
}

// KindOf names the type of an API object, or of the items of a list. It returns ""
// for the object that stands for all kinds in the options of a cache.
func KindOf(t types.Type) string {
	if name := typeName(t); name != runtimeCache+".ObjectAll" {
		return strings.TrimSuffix(name, "List")
	}
	return ""
}

// IsAPIData reports whether t is an API object, or a type that objects are made of.
func IsAPIData(t types.Type) bool {
	return IsObject(t) || !types.IsInterface(t) && typeName(t) != "" && method(t, "DeepCopyInto") != nil
}
