package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// A Use is what one of the few library functions that a safe edit tolerates does with an object.
type Use uint8

// The uses.
const (
	Unlisted Use = iota
	Passes       // it copies the object, makes a patch of it, or takes its key
	Looks
	Changes // it also looks, if its result is used
)

var (
	passers = slices.Concat(qualified(clientPkg, "ObjectKeyFromObject MergeFrom MergeFromWithOptions StrategicMergeFrom"),
		[]string{unstructuredType + ".SetGroupVersionKind"})
	lookers = slices.Concat(
		qualified(unstructuredPkg, "NestedMap NestedSlice NestedStringMap NestedStringSlice"),
		qualified(metaPkg, "IsStatusConditionTrue IsStatusConditionFalse"),
		qualified("maps", "Equal Clone"), qualified("slices", "Equal Clone Contains"),
		[]string{"reflect.DeepEqual", "k8s.io/apimachinery/third_party/forked/golang/reflect.Equalities.DeepEqual", metav1 + ".Time.IsZero"})
	sorters = []string{"sort.Strings", "sort.Ints", "slices.Sort"}
)

// UseBy returns what fn does with its operands, and the one field of the metadata that it keeps to, if any.
func UseBy(fn *types.Func) (Use, access.Field) {
	name := nameOf(fn)
	if _, isAccessor := MetadataMethod(fn); isAccessor && IsWellKnown(pathOf(fn.Pkg())) {
		field := access.Field{access.Meta, access.Step(fn.Name()[len("Get"):])}
		if strings.HasPrefix(fn.Name(), "Get") {
			return Looks, field
		}
		return Changes, field
	}
	switch name {
	case controllerutil + ".ContainsFinalizer":
		return Looks, access.Field{access.Meta, "Finalizers"}
	case controllerutil + ".AddFinalizer", controllerutil + ".RemoveFinalizer":
		return Changes, access.Field{access.Meta, "Finalizers"}
	case metav1 + ".SetMetaDataLabel":
		return Changes, access.Field{access.Meta, "Labels"}
	case metav1 + ".SetMetaDataAnnotation":
		return Changes, access.Field{access.Meta, "Annotations"}
	}
	switch {
	case IsCopier(fn), slices.Contains(passers, name):
		return Passes, nil
	case slices.Contains(lookers, name):
		return Looks, nil
	case SortsByValue(fn):
		return Changes, nil
	}
	return Unlisted, nil
}

// KeepsToValues reports whether a library function that is given only values does no more than to
// compute from them, or to print them. Clocks, random numbers and the environment are not among those.
func KeepsToValues(fn *types.Func) bool {
	return fn.Pkg() == nil || IsLogger(fn) || ReturnsPointerTo(fn) || slices.Contains([]string{
		"cmp", "errors", "fmt", "log", "log/slog", "path", "strconv", "strings", pkgErrors, clientPkg, runtimeRoot + "/pkg/log",
		"k8s.io/apimachinery/pkg/api/errors", "k8s.io/apimachinery/pkg/runtime/schema", "k8s.io/apimachinery/pkg/types",
	}, fn.Pkg().Path())
}

// IsComparedByMeaning reports whether equality.Semantic has a function of its own for t.
func IsComparedByMeaning(t types.Type) bool {
	return slices.Contains([]string{metav1 + ".Time", metav1 + ".MicroTime", "k8s.io/apimachinery/pkg/api/resource.Quantity"}, typeName(t))
}

// IsOnWayToServer reports whether a method has the name of one by which a safe edit's function reads or saves its object.
func IsOnWayToServer(method *types.Func) bool {
	return slices.Contains([]string{"Get", "Update", "UpdateStatus", "Patch", "Status", "SubResource"}, method.Name())
}

// Clones reports whether fn is maps.Clone or slices.Clone.
func Clones(fn *types.Func) bool { return nameOf(fn) == "maps.Clone" || nameOf(fn) == "slices.Clone" }

// SortsByValue reports whether fn, which may be nil, puts a list in an order that depends on its elements alone.
func SortsByValue(fn *types.Func) bool { return fn != nil && slices.Contains(sorters, nameOf(fn)) }

// Intercepts reports whether fn, which may be nil, makes a client that runs the user's functions,
// or has it decode a kind into a type of another name, which may lack some of the fields.
func Intercepts(fn *types.Func) bool {
	return fn != nil && (pathOf(fn.Pkg()) == clientPkg+"/interceptor" || nameOf(fn) == machinery+"runtime.Scheme.AddKnownTypeWithName")
}

// IsTransform reports whether t is the type of a function that changes objects on their way into a cache.
func IsTransform(t types.Type) bool { return typeName(t) == cachePkg+".TransformFunc" }

// IsName reports whether a field is the name or the namespace, which no request changes.
func IsName(field access.Field) bool {
	return len(field) == 2 && field[0] == access.Meta && (field[1] == "Name" || field[1] == "Namespace")
}

// IsLog reports whether t is a type of a logging library.
func IsLog(t types.Type) bool {
	return slices.ContainsFunc(loggers, func(module string) bool { return strings.HasPrefix(typeName(t), module) })
}

// VerbOf returns the verb of the one request that fn makes, or zero.
func VerbOf(fn *types.Func) Verb {
	effects, isListed := Listed(fn)
	if !isListed {
		effects, _ = Shaped(fn)
	}
	for _, effect := range effects {
		if request, ok := effect.(Requests); ok {
			return request.Verb
		}
	}
	return 0
}

// IsResult reports whether t is reconcile.Result.
func IsResult(t types.Type) bool { return typeName(t) == runtimeRoot+"/pkg/reconcile.Result" }
