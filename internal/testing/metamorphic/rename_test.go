package metamorphic

import (
	"fmt"
	"go/ast"
	"go/types"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	// conventionalMethod matches what Kubernetes and its frameworks know by name.
	conventionalMethod = regexp.MustCompile(`^(Default|SetDefaults|ConvertTo|ConvertFrom|Hub|DeepCopy|DeepCopyInto|Reconcile|ReconcileKind|FinalizeKind)$`)
	testFunction       = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)
)

// renameHelpers calls each helper by the prefix and a number.
func renameHelpers(prefix string) func(*variant, *rand.Rand, int) {
	return func(v *variant, random *rand.Rand, _ int) {
		helpers := v.source.helpers()
		names := map[*declaration]string{}
		for i, number := range random.Perm(len(helpers)) {
			d, name := helpers[i], fmt.Sprint(prefix, number)
			if d.object().Exported() {
				name = strings.ToUpper(name[:1]) + name[1:]
			}
			names[d] = name
			v.edit(d, d.file.replacement(d.function().Name, name))
		}
		for _, d := range v.source.declarations() {
			for _, ref := range v.source.references(d) {
				if name, ok := names[ref.target]; ok {
					v.edit(d, d.file.replacement(ref.name, name))
				}
			}
		}
	}
}

// helpers lists the functions and methods whose names mean nothing to Go or Kubernetes.
func (s *fixtures) helpers() []*declaration {
	required := s.interfaceMethods()
	return slices.DeleteFunc(s.declarations(), func(d *declaration) bool {
		fn := d.function()
		if fn == nil {
			return true
		}
		name := fn.Name.Name
		if fn.Recv == nil {
			return name == "init" || name == "main" || d.file.isTest() && testFunction.MatchString(name)
		}
		return conventionalMethod.MatchString(name) ||
			slices.ContainsFunc(required[name], func(m interfaceMethod) bool { return m.mayBe(d.object()) })
	})
}

type interfaceMethod struct {
	signature *types.Signature
	isGeneric bool
}

// mayBe does not ask whether fn's receiver implements the interface, since a
// type that embeds it might.
func (m interfaceMethod) mayBe(fn *types.Func) bool {
	signature := fn.Signature()
	if m.isGeneric || signature.RecvTypeParams().Len() > 0 {
		return m.signature.Params().Len() == signature.Params().Len() && m.signature.Results().Len() == signature.Results().Len()
	}
	return types.Identical(m.signature, signature)
}

// interfaceMethods indexes by name the methods of all named interfaces, and of
// the unnamed ones in the fixtures.
func (s *fixtures) interfaceMethods() map[string][]interfaceMethod {
	methods := map[string][]interfaceMethod{}
	add := func(t types.Type) {
		if iface, ok := t.Underlying().(*types.Interface); ok {
			named, isNamed := t.(*types.Named)
			for m := range iface.Methods() {
				methods[m.Name()] = append(methods[m.Name()], interfaceMethod{m.Signature(), isNamed && named.TypeParams().Len() > 0})
			}
		}
	}
	add(types.Universe.Lookup("error").Type())
	for _, pkg := range s.loaded {
		for _, name := range pkg.Scope().Names() {
			if typeName, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
				add(typeName.Type())
			}
		}
	}
	for _, f := range s.files {
		for node := range ast.Preorder(f.syntax) {
			if literal, ok := node.(*ast.InterfaceType); ok {
				add(f.pkg.Info.TypeOf(literal))
			}
		}
	}
	return methods
}
