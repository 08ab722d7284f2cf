package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// HasDeepCopy reports whether a t, or its address, has a DeepCopy method of its
// own. One that is promoted from an embedded field copies that field alone.
func HasDeepCopy(t types.Type) bool {
	result := resultOf(t, "DeepCopy")
	return result != nil && (types.Identical(result, t) || types.Identical(result, types.NewPointer(t)))
}

// HasDeepCopyObject reports whether t is an interface or a type parameter that can copy what it holds.
func HasDeepCopyObject(t types.Type) bool {
	return types.IsInterface(t) && resultOf(t, "DeepCopyObject") != nil
}

func resultOf(t types.Type, name string) types.Type {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	if method, ok := found.(*types.Func); ok && method.Signature().Params().Len() == 0 && method.Signature().Results().Len() == 1 {
		return method.Signature().Results().At(0).Type()
	}
	return nil
}

// CopyOf returns a deep copy, of the same type t, of the addressable operand, for code at node.
func (f *Draft) CopyOf(operand string, t types.Type, at ast.Node) string {
	switch {
	case HasDeepCopy(t) && types.Identical(resultOf(t, "DeepCopy"), t):
		return operand + ".DeepCopy()"
	case HasDeepCopy(t):
		return "*" + operand + ".DeepCopy()"
	case HasDeepCopyObject(t) && types.Identical(resultOf(t, "DeepCopyObject"), t):
		return operand + ".DeepCopyObject()"
	case HasDeepCopyObject(t):
		return operand + ".DeepCopyObject().(" + f.Type(t, at) + ")"
	case f.clonedBy(t) != "":
		return f.Import(f.clonedBy(t), f.clonedBy(t), at) + ".Clone(" + operand + ")"
	}
	f.void = true
	return ""
}

// IsClonable reports whether maps.Clone or slices.Clone copies a t in full.
func (d *Decl) IsClonable(t types.Type) bool { return d.clonedBy(t) != "" }

// clonedBy returns the standard package whose Clone copies a t in full, or "".
func (d *Decl) clonedBy(t types.Type) string {
	if language := d.FileVersions[d.file]; language != "" && version.Compare(language, "go1.21") < 0 {
		return ""
	}
	if entries, ok := t.Underlying().(*types.Map); ok && !HasReferences(entries.Elem()) {
		return "maps"
	}
	if list, ok := t.Underlying().(*types.Slice); ok && !HasReferences(list.Elem()) {
		return "slices"
	}
	return ""
}

// Copy returns an expression of the same type as expr that shares no memory with
// it. Expr is a place, its address, what it points to, or a getter called on it.
func (f *Draft) Copy(expr ast.Expr) string {
	t := f.TypeOf(expr)
	switch expr := ast.Unparen(expr).(type) {
	case *ast.StarExpr:
		return "*" + f.Copy(expr.X)
	case *ast.UnaryExpr:
		f.void = f.void || expr.Op != token.AND
		return f.CopyOf(f.Text(expr.X), t, expr)
	case *ast.SelectorExpr:
		if !HasDeepCopy(t) && !HasDeepCopyObject(t) && f.clonedBy(t) == "" {
			return f.copyOfOwner(expr)
		}
	case *ast.CallExpr:
		copiesItself := HasDeepCopy(t) && !ssax.Is[*types.Struct](t) // a struct result has no address
		if getter, ok := expr.Fun.(*ast.SelectorExpr); ok && !copiesItself && f.clonedBy(t) == "" {
			return f.copyOfOwner(getter) + "()"
		}
	}
	return f.CopyOf(f.Text(expr), t, expr)
}

// copyOfOwner copies a member that has no way of its own by copying what holds it.
func (f *Draft) copyOfOwner(member *ast.SelectorExpr) string {
	f.void = f.void || !member.Sel.IsExported()
	return strings.TrimPrefix(f.Copy(member.X), "*") + "." + member.Sel.Name
}

// Source returns the place that expr reads without any effect, as Copy needs it.
func (d *Decl) Source(expr ast.Expr) (Place, bool) {
	if call, ok := Bare(expr).(*ast.CallExpr); ok {
		getter, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || len(call.Args) > 0 || !strings.HasPrefix(getter.Sel.Name, "Get") {
			return Place{}, false
		}
		expr = getter.X
	}
	return d.PlaceOf(expr)
}

// Copied returns x if expr is x.DeepCopy() or x.DeepCopyObject() with an assertion, or else nil.
func Copied(expr ast.Expr) ast.Expr {
	if assertion, ok := Bare(expr).(*ast.TypeAssertExpr); ok {
		expr = assertion.X
	}
	if call, ok := Bare(expr).(*ast.CallExpr); ok && (CalleeName(call) == "DeepCopy" || CalleeName(call) == "DeepCopyObject") {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok {
			return method.X
		}
	}
	return nil
}

// HasReferences reports whether a copy of a value of type t may share memory
// that the program can change.
func HasReferences(t types.Type) bool {
	if t == nil {
		return true
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return HasReferences(under.Elem())
	case *types.Struct:
		return types.TypeString(t, nil) != "time.Time" &&
			slices.ContainsFunc(slices.Collect(under.Fields()), func(field *types.Var) bool { return HasReferences(field.Type()) })
	}
	return !ssax.IsError(t)
}
