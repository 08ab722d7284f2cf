package model

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// A library is the part of the table that describes one module.
type library struct {
	// funcs is keyed by "path.Func" or "path.Type.Method".
	funcs map[string][]Effect
	// conventions match the methods that mean the same on every type.
	conventions []shape
	// shapes match the methods that generated code, fakes and users' own
	// interfaces declare anew.
	shapes []shape
	// handlers are the function types, and the fields "path.Type.Field", whose
	// functions are called with cached objects.
	handlers []string
	// events are the parameter types that hold cached objects.
	events []string
}

// A shape matches a function by its name and by the types that it mentions.
type shape struct {
	name    string
	matches func(*types.Func) bool
	effects []Effect
}

var table = merge(
	standardLibrary(), collections(), goroutines(), containers(),
	apimachinery(), unstructuredObjects(), clientGo(), controllerRuntime(),
	clusterAPI(), flux(), knative(), crossplane(), wrangler(), libraryGo(), scheduler(), apiServer(),
	utilities(), encodings(), protobuf(),
)

func merge(libraries ...library) library {
	all := library{funcs: map[string][]Effect{}}
	for _, l := range libraries {
		maps.Copy(all.funcs, l.funcs)
		all.conventions = append(all.conventions, l.conventions...)
		all.shapes = append(all.shapes, l.shapes...)
		all.handlers = append(all.handlers, l.handlers...)
		all.events = append(all.events, l.events...)
	}
	return all
}

// rows builds library.funcs.
type rows map[string][]Effect

// add gives the effects to each of the space-separated names in a package or type.
func (r rows) add(owner, names string, effects ...Effect) {
	for _, name := range qualified(owner, names) {
		r[name] = effects
	}
}

func qualified(owner, names string) []string {
	var all []string
	for name := range strings.FieldsSeq(names) {
		all = append(all, owner+"."+name)
	}
	return all
}

// Listed returns the effects of a function, or of a function variable, that the
// table names. They take the place of its source.
func Listed(object types.Object) ([]Effect, bool) {
	if effects, ok := table.funcs[nameOf(object)]; ok {
		return effects, true
	}
	if fn, ok := object.(*types.Func); ok {
		return match(table.conventions, fn)
	}
	return nil, false
}

// Shaped returns the effects of a function that looks like one in the table.
// They apply where no source says otherwise.
func Shaped(fn *types.Func) ([]Effect, bool) {
	if effects, ok := configures(fn); ok {
		return effects, true
	}
	return match(table.shapes, fn)
}

func match(shapes []shape, fn *types.Func) ([]Effect, bool) {
	for _, s := range shapes {
		if (s.name == fn.Name() || s.name == "") && s.matches(fn) {
			return s.effects, true
		}
	}
	return nil, false
}

// IsHandler reports whether functions of type t are called with cached objects.
func IsHandler(t types.Type) bool { return slices.Contains(table.handlers, typeName(t)) }

// IsHandlerField is IsHandler for the function in a field of the struct type t.
func IsHandlerField(t types.Type, field *types.Var) bool {
	return slices.Contains(table.handlers, typeName(t)+"."+field.Name())
}

// IsEvent reports whether a parameter of type t holds cached objects.
func IsEvent(t types.Type) bool { return slices.Contains(table.events, typeName(t)) }

func nameOf(object types.Object) string {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		return typeName(fn.Origin().Signature().Recv().Type()) + "." + fn.Name()
	}
	return pathOf(object.Pkg()) + "." + object.Name()
}

// typeName names t, or what it points to, without aliases and type arguments.
func typeName(t types.Type) string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return pathOf(named.Obj().Pkg()) + "." + named.Obj().Name()
	}
	return ""
}

var majorVersion = regexp.MustCompile(`^(github\.com/[^/]+/[^/]+)/v\d+`)

// pathOf is the same for each major version of a module and for a vendored copy.
func pathOf(pkg *types.Package) string {
	if pkg == nil {
		return ""
	}
	path := pkg.Path()
	if _, vendored, ok := strings.Cut(path, "/vendor/"); ok {
		path = vendored
	}
	if strings.HasPrefix(path, "github.com/") && strings.Contains(path, "/v") {
		return majorVersion.ReplaceAllString(path, "$1")
	}
	return path
}

// takes matches a function with a parameter of one of the named types, or a
// variadic list of them.
func takes(names ...string) func(*types.Func) bool {
	return func(fn *types.Func) bool {
		for param := range fn.Signature().Params().Variables() {
			t := param.Type()
			if list, ok := t.(*types.Slice); ok {
				t = list.Elem()
			}
			if slices.Contains(names, typeName(t)) {
				return true
			}
		}
		return false
	}
}

// method returns the method of t with the given name, or nil.
func method(t types.Type, name string) *types.Func {
	object, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	fn, _ := object.(*types.Func)
	return fn
}

func receiverOf(fn *types.Func) types.Type {
	if fn.Signature().Recv() == nil {
		return types.Typ[types.Invalid]
	}
	return fn.Signature().Recv().Type()
}

func resultOf(fn *types.Func) types.Type {
	if fn.Signature().Results().Len() == 0 {
		return types.Typ[types.Invalid]
	}
	return fn.Signature().Results().At(0).Type()
}
