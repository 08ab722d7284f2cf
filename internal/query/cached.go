package query

import (
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
)

// meetsCache reports whether any of a function's values may refer to a cached object.
func meetsCache(values map[ssa.Value]*heap.Value) bool {
	for _, value := range values {
		if value.Mentions(func(root *heap.Root) bool { return root.Kind == heap.Cached }) {
			return true
		}
	}
	return false
}
