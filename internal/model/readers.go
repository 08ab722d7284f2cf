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

// TakesWorkItem reports whether fn, which may be nil, waits for the next item of a work queue.
func TakesWorkItem(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == workqueue && fn.Name() == "Get"
}

// RetriesOnFailure reports whether fn, which may be nil, calls back again only after an error.
func RetriesOnFailure(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == retryPkg
}

// ComparesShallowly reports whether fn compares the elements of two collections with ==.
func ComparesShallowly(fn types.Object) bool {
	return fn != nil && fn.Name() == "Equal" && slices.Contains([]string{"maps", "slices", "golang.org/x/exp/maps", "golang.org/x/exp/slices"}, pathOf(fn.Pkg()))
}

// RegistersHandler reports whether fn, which may be nil, hands a function to an informer.
func RegistersHandler(fn *types.Func) bool {
	if fn == nil {
		return false
	}
	effects, _ := Listed(fn)
	return slices.ContainsFunc(effects, func(effect Effect) bool { _, ok := effect.(Registers); return ok })
}

// IsWorkQueue reports whether t is one of client-go's work queues.
func IsWorkQueue(t types.Type) bool { return types.IsInterface(t) && TakesWorkItem(method(t, "Get")) }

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
