package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// factoryPrefixes begin the names of methods that return something new each time.
var factoryPrefixes = []string{"New", "Empty", "Create", "Build", "Make", "Clone", "Copy", "To", "Next", "List", "Generate"}

// Accessor returns what a getter or a setter of an interface is taken to do when
// no implementation is in sight: it gives, or sets, a part of its receiver.
func Accessor(fn *types.Func) ([]Effect, bool) {
	if name, ok := strings.CutPrefix(fn.Name(), "Set"); ok && name != "" && isMethod(1, 0)(fn) && !paramIs(fn, 0, IsContext) {
		return []Effect{Assigns{receiver.to(partNamed(name)...), Fresh{}}}, true
	}
	if !isMethod(0, 1)(fn) || slices.ContainsFunc(factoryPrefixes, func(prefix string) bool { return strings.HasPrefix(fn.Name(), prefix) }) {
		return nil, false
	}
	name := strings.TrimPrefix(fn.Name(), "Get")
	switch resultOf(fn).Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Slice:
	default:
		if !IsObjectInterface(resultOf(fn)) {
			return nil, false
		}
		if strings.HasSuffix(name, "Object") {
			return []Effect{Returns{receiver}}, true // a wrapper stands for the object that it wraps
		}
	}
	return []Effect{Returns{receiver.to(partNamed(name)...)}}, true
}

func partNamed(name string) access.Path {
	if name == "Conditions" {
		return access.Path{"Status", "Conditions"}
	}
	return access.Path{access.Step(name)}
}
