package model

import (
	"go/types"
	"slices"
)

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
	return fn != nil && pathOf(fn.Pkg()) == "k8s.io/client-go/util/workqueue" && fn.Name() == "Get"
}

// RetriesOnFailure reports whether fn, which may be nil, calls back again only after an error.
func RetriesOnFailure(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == "k8s.io/client-go/util/retry"
}

// ComparesShallowly reports whether fn compares the elements of two collections with ==.
func ComparesShallowly(fn types.Object) bool {
	return fn != nil && fn.Name() == "Equal" && slices.Contains([]string{"maps", "slices", "golang.org/x/exp/maps", "golang.org/x/exp/slices"}, pathOf(fn.Pkg()))
}

// SavesWithoutContext reports whether fn, which may be nil, is the Update or UpdateStatus of a
// generated client from before those took a context.
func SavesWithoutContext(fn *types.Func) bool {
	return fn != nil && (fn.Name() == "Update" || fn.Name() == "UpdateStatus") && sendsWithoutContext(fn)
}
