// Package memory is the engine.
package memory

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer models the memory of every function of a package.
var Analyzer = &analysis.Analyzer{
	Name:       "aliaslintmemory",
	Doc:        "model who shares memory with whom, for the aliaslint rules",
	Run:        func(*analysis.Pass) (any, error) { return &Package{}, nil },
	ResultType: reflect.TypeFor[*Package](),
}

// A Package is the engine's result.
type Package struct {
	Skipped     []Skipped
	CacheReads  int
	ClientCalls int
}
