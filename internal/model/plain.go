package model

import (
	"go/types"
	"reflect"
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
	case metav1 + ".SetMetaDataLabel", metav1 + ".SetMetaDataAnnotation", metaPkg + ".SetStatusCondition":
		return Changes, nil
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

// StampsTime reports whether fn records the time at which it changes an entry.
func StampsTime(fn *types.Func) bool { return nameOf(fn) == metaPkg+".SetStatusCondition" }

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

// Intercepts reports whether fn, which may be nil, makes a client that runs the user's functions.
func Intercepts(fn *types.Func) bool {
	return fn != nil && pathOf(fn.Pkg()) == clientPkg+"/interceptor"
}

// IsTransform reports whether t is the type of a function that changes objects on their way into a cache.
func IsTransform(t types.Type) bool { return typeName(t) == cachePkg+".TransformFunc" }

// IsName reports whether a field is the name or the namespace, which no request changes.
func IsName(field access.Field) bool {
	return len(field) == 2 && field[0] == access.Meta && (field[1] == "Name" || field[1] == "Namespace")
}

// IsSentAlone reports whether a merge patch for a field of an object of type t, which may be nil, says nothing of other
// fields: it is a scalar or the entry of a map of scalars, and no struct around it comes and goes, encodes itself, or has a required field.
func IsSentAlone(t types.Type, field access.Field) bool {
	for i := 1; i < len(field) && field[0] != access.Meta; i++ {
		if around := typeOfField(t, field[:i]); mayBeMissing(typeOfField(t, field[:i-1]), field[i-1]) || encodesItself(around) || hasRequiredField(around) {
			return false
		}
	}
	held := typeOfField(t, field.Collection())
	if encodesItself(t) || encodesItself(held) {
		return false
	}
	if held == nil {
		return field.Part() == access.Metadata && field.IsInMap() && slices.Contains(field, access.Elem)
	}
	if entries, ok := held.Underlying().(*types.Map); ok && len(field) > len(field.Collection()) {
		held = entries.Elem()
	}
	_, ok := held.Underlying().(*types.Basic)
	return ok
}

// IsOmittedWhenEmpty reports whether the encoding of an object of type t leaves out a field of
// the spec that has its zero value. One within a struct does not count, since that may be left behind empty.
func IsOmittedWhenEmpty(t types.Type, field access.Field) bool {
	_, tag := declarationOf(typeOfField(t, field[:len(field)-1]), field[len(field)-1])
	return len(field) == 2 && isOptional(tag)
}

func isOptional(tag string) bool { return hasOption(tag, "omitempty") || hasOption(tag, "omitzero") }

func hasOption(tag, option string) bool {
	return slices.Contains(strings.Split(reflect.StructTag(tag).Get("json"), ",")[1:], option)
}

// hasRequiredField reports whether t is a struct that a schema may refuse if a patch creates it with one field alone.
func hasRequiredField(t types.Type) bool {
	if t == nil {
		return false
	}
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if IsEncoded(fields, i) && !isOptional(fields.Tag(i)) {
			return true
		}
	}
	return false
}

func encodesItself(t types.Type) bool {
	if t == nil || IsUnstructured(t) {
		return false
	}
	encoder, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON")
	return encoder != nil
}

// HasHooks reports whether a library that encodes or decodes a t, or goes to its metadata, runs a method of the user's.
func HasHooks(t types.Type) bool { return hasHooks(t, map[types.Type]bool{}) }

func isHook(method *types.Func) bool {
	_, isAccessor := MetadataMethod(method)
	return isAccessor || slices.Contains([]string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "IsZero", "GetObjectKind"}, method.Name())
}

func hasHooks(t types.Type, seen map[types.Type]bool) bool {
	named, isNamed := types.Unalias(t).(*types.Named)
	if t == nil || seen[t] || isNamed && IsWellKnown(pathOf(named.Obj().Pkg())) {
		return false
	}
	seen[t] = true
	if isNamed && slices.ContainsFunc(slices.Collect(named.Methods()), isHook) {
		return true
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return hasHooks(field.Type(), seen) })
	case *types.Map:
		return hasHooks(under.Key(), seen) || hasHooks(under.Elem(), seen)
	case interface{ Elem() types.Type }:
		return hasHooks(under.Elem(), seen)
	}
	return false
}

func mayBeMissing(owner types.Type, name access.Step) bool {
	declared, tag := declarationOf(owner, name)
	if declared == nil {
		return false
	}
	_, isPointer := declared.Type().Underlying().(*types.Pointer)
	return isPointer || hasOption(tag, "omitzero")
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
