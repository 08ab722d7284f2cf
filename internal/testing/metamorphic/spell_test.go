package metamorphic

import (
	"go/types"
	"iter"
)

// spell writes a type as f can name it, and adds the imports for that.
func (v *variant) spell(f *file, t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == f.pkg.Types {
			return ""
		}
		return v.importName(f, pkg.Path())
	})
}

// canSpell reports whether a package-level declaration of pkg can name t.
func canSpell(pkg *types.Package, t types.Type) bool {
	switch t := t.(type) {
	case *types.Basic:
		return true
	case namedOrAlias:
		name := t.Obj()
		return !isLocal(name) && canName(pkg, name) && all(t.TypeArgs().Types(), func(arg types.Type) bool { return canSpell(pkg, arg) })
	case *types.Map:
		return canSpell(pkg, t.Key()) && canSpell(pkg, t.Elem())
	case interface{ Elem() types.Type }:
		return canSpell(pkg, t.Elem())
	case *types.Signature:
		return canSpell(pkg, t.Params()) && canSpell(pkg, t.Results())
	case *types.Tuple:
		return all(t.Variables(), func(v *types.Var) bool { return canSpell(pkg, v.Type()) })
	case *types.Struct:
		return all(t.Fields(), func(field *types.Var) bool { return canName(pkg, field) && canSpell(pkg, field.Type()) })
	case *types.Interface:
		return all(t.Methods(), func(m *types.Func) bool { return canName(pkg, m) && canSpell(pkg, m.Type()) })
	default:
		return false
	}
}

type namedOrAlias interface {
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

func canName(pkg *types.Package, object types.Object) bool {
	return object.Pkg() == nil || object.Pkg() == pkg || object.Exported() && !isInternal(object.Pkg().Path())
}

// isLocal reports whether a function declares the object.
func isLocal(object types.Object) bool {
	_, isImport := object.(*types.PkgName)
	return !isImport && object.Pkg() != nil && object.Parent() != nil && object.Parent() != object.Pkg().Scope()
}

func all[T any](items iter.Seq[T], holds func(T) bool) bool {
	for item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}
