// Package dispatch finds what a call through an interface or a struct field may
// run, from the declarations of one package and the facts of its direct imports.
package dispatch

import (
	"fmt"
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/summary"
)

// An Index describes the code of one package, tests excepted.
type Index struct {
	pkg    *ssa.Package
	Types  []types.Type // that may stand behind an interface
	stored map[types.Object][]ssa.Value
	fed    []types.Object // the fields and variables whose stores a watch fills
}

// NewIndex indexes the functions of pkg.
func NewIndex(pkg *ssa.Package, funcs []*ssa.Function) *Index {
	x := &Index{pkg: pkg, stored: map[types.Object][]ssa.Value{}}
	boxed := map[*types.TypeName]types.Type{}
	for _, fn := range funcs {
		if x.inTest(fn) {
			continue
		}
		x.fed = append(x.fed, fedBy(fn)...)
		for box := range ssax.Instructions[*ssa.MakeInterface](fn) {
			if declared := ssax.TypeName(box.X.Type()); declared != nil && !ssax.Is[*types.Pointer](orInvalid(boxed[declared])) {
				boxed[declared] = box.X.Type()
			}
		}
		for store := range ssax.Instructions[*ssa.Store](fn) {
			if holder := holderOf(store.Addr); holder != nil {
				x.stored[holder] = append(x.stored[holder], store.Val)
			}
		}
	}
	for _, name := range pkg.Pkg.Scope().Names() {
		declared, ok := pkg.Pkg.Scope().Lookup(name).(*types.TypeName)
		switch {
		case !ok || declared.IsAlias() || types.IsInterface(declared.Type()) || x.inTest(pkg.Members[name]):
		case boxed[declared] != nil:
			x.Types = append(x.Types, boxed[declared])
		default:
			x.Types = append(x.Types, types.NewPointer(declared.Type()))
		}
	}
	return x
}

func orInvalid(t types.Type) types.Type {
	if t == nil {
		return types.Typ[types.Invalid]
	}
	return t
}

func (x *Index) inTest(member ssa.Member) bool {
	return member != nil && strings.HasSuffix(x.pkg.Prog.Fset.PositionFor(member.Pos(), false).Filename, "_test.go")
}

// Implementations returns the methods of the package's types that a call of
// method on an iface may run.
func (x *Index) Implementations(iface *types.Interface, method *types.Func) []*ssa.Function {
	var methods []*ssa.Function
	for _, t := range x.Types {
		if x.pkg.Prog.MethodSets.MethodSet(t).Lookup(method.Pkg(), method.Name()) != nil && types.Implements(t, iface) {
			if fn := x.Method(t, method.Pkg(), method.Name()); fn != nil {
				methods = append(methods, fn)
			}
		}
	}
	return methods
}

// Method returns the function that runs for a method of t, or nil.
func (x *Index) Method(t types.Type, pkg *types.Package, name string) *ssa.Function {
	selection := x.pkg.Prog.MethodSets.MethodSet(t).Lookup(pkg, name)
	if selection == nil {
		return nil
	}
	if fn := x.pkg.Prog.MethodValue(selection); fn != nil || len(selection.Index()) > 1 {
		return fn
	}
	return x.pkg.Prog.FuncValue(selection.Obj().(*types.Func).Origin()) // t is generic
}

// Describe returns t as its importers will know it.
func (x *Index) Describe(t types.Type) summary.Implementer {
	described := summary.Implementer{Name: types.TypeString(t, nil), Declared: ssax.TypeName(t).Name()}
	for selection := range x.pkg.Prog.MethodSets.MethodSet(t).Methods() {
		described.Methods = append(described.Methods, hashOf(selection.Obj().(*types.Func)))
	}
	slices.Sort(described.Methods)
	return described
}

// Implements returns a test for the types of other packages that implement iface.
func Implements(iface *types.Interface) func(summary.Implementer) bool {
	var required []uint32
	for method := range iface.Methods() {
		required = append(required, hashOf(method))
	}
	return func(t summary.Implementer) bool {
		return !slices.ContainsFunc(required, func(hash uint32) bool { _, ok := slices.BinarySearch(t.Methods, hash); return !ok })
	}
}

// MethodName is the name of one of t's methods in a fact.
func MethodName(t summary.Implementer, method string) string { return "(" + t.Name + ")." + method }

func hashOf(method *types.Func) uint32 {
	return crc32.ChecksumIEEE([]byte(method.Id() + spell(method.Type())))
}

// spell writes a type so that aliases and parameter names make no difference.
func spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Signature:
		return spell(t.Params()) + spell(t.Results())
	case *types.Tuple:
		var parts []string
		for v := range t.Variables() {
			parts = append(parts, spell(v.Type()))
		}
		return fmt.Sprint(parts)
	case *types.Map:
		return "map " + spell(t.Key()) + " " + spell(t.Elem())
	case *types.Pointer:
		return "*" + spell(t.Elem())
	case *types.Slice:
		return "[]" + spell(t.Elem())
	case *types.Interface:
		return "interface"
	case *types.Named:
		return types.TypeString(t.Origin().Obj().Type(), nil)
	default:
		return t.String()
	}
}
