package model

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Buried is the field in which a tombstone holds the last known state of a deleted object.
const Buried access.Step = "Obj"

// ReturnsCached reports whether fn is a method of a lister or a store that hands out the cache's objects.
func ReturnsCached(fn *types.Func) bool {
	effects, listed := Listed(fn)
	if !listed {
		return onLister(fn) && (fn.Name() == "Get" || fn.Name() == "List")
	}
	return slices.ContainsFunc(effects, func(effect Effect) bool {
		returns, _ := effect.(Returns)
		_, ok := returns.Value.(Cached)
		return ok
	})
}

// ComparesShallowly reports whether fn compares the elements of two collections with ==.
func ComparesShallowly(fn types.Object) bool {
	return fn != nil && fn.Name() == "Equal" && slices.Contains([]string{"maps", "slices", "golang.org/x/exp/maps", "golang.org/x/exp/slices"}, pathOf(fn.Pkg()))
}

// SplitsKey reports whether fn, which may be nil, returns the namespace and the name in a work queue's key.
func SplitsKey(fn *types.Func) bool {
	return fn != nil && nameOf(fn) == cachePkg+".SplitMetaNamespaceKey"
}

// IsQueueKey reports whether t is the struct by which client-go's controllers name an object, or points to it.
func IsQueueKey(t types.Type) bool { return typeName(t) == cachePkg+".ObjectName" }

// ReadsByKey reports whether fn looks up an object in a store by a work queue's key.
func ReadsByKey(fn *types.Func) bool { return fn.Name() == "GetByKey" && pathOf(fn.Pkg()) == cachePkg }

// TestsForNotFound reports whether fn, which may be nil, tells that an error is about a missing object.
func TestsForNotFound(fn *types.Func) bool {
	return fn != nil && nameOf(fn) == machinery+"api/errors.IsNotFound"
}
