package syntax

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

const unnamed = "the object"

// An object is an API object, with as much of its type as is known.
type object struct {
	*heap.Loc
	kind types.Type // the struct, or nil
}

func objectAt(l *heap.Loc) object {
	if l != nil && l.Shape.IsObject() {
		return object{l, l.Type}
	}
	return object{Loc: l}
}

// Object names the API object at l for a message about a statement: by its variable or
// field, and by its kind. The way leads from there to a statement that handles the object.
func Object(pass *analysis.Pass, statement, way *trace.Chain, l *heap.Loc) string {
	o := objectAt(l)
	if o.kind == nil {
		o.kind = o.kindOn(pass, way)
	}
	return o.withKind(o.nameAt(pass, statement))
}

// Written is Object for a statement that itself assigns to a part of the object.
func Written(pass *analysis.Pass, statement *trace.Chain, l *heap.Loc) string {
	o := objectAt(l)
	for _, holder := range slices.Backward(assigned(pass, statement.Position)) {
		if t := pass.TypesInfo.TypeOf(holder); o.mayBe(t) {
			o.kind = ssax.Indirect(t)
			return o.withKind(types.ExprString(holder))
		}
	}
	if name := variableAt(pass, statement.Position); name != nil && !isCarrier(pass.TypesInfo.TypeOf(name)) {
		return name.Name
	}
	return o.withKind(o.nameAt(pass, statement))
}

// IsEncoding reports whether l is the copy of an object that a variable holds as bytes.
func IsEncoding(pass *analysis.Pass, l *heap.Loc) bool {
	if l.Root.Kind != heap.Copy || l.Root.Origin == nil {
		return false
	}
	variable := variableAt(pass, l.Root.Origin.Position)
	return variable != nil && types.Identical(pass.TypesInfo.TypeOf(variable), types.NewSlice(types.Typ[types.Byte]))
}

// assigned returns a, a.b and a.b[i] for a statement such as a.b[i] = c.
func assigned(pass *analysis.Pass, at trace.Position) []ast.Expr {
	for _, node := range Enclosing(pass, at) {
		switch node := node.(type) {
		case *ast.AssignStmt:
			return prefixes(node.Lhs[0])
		case *ast.IncDecStmt:
			return prefixes(node.X)
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

func prefixes(expr ast.Expr) []ast.Expr {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return []ast.Expr{expr}
	case *ast.SelectorExpr:
		return append(prefixes(expr.X), expr)
	case *ast.IndexExpr:
		return append(prefixes(expr.X), expr)
	case *ast.StarExpr:
		return prefixes(expr.X)
	}
	return nil
}

// withKind adds the kind to a name that does not say it.
func (o object) withKind(name string) string {
	named, ok := types.Unalias(o.kind).(*types.Named)
	if !ok || !model.IsTypedObject(named) {
		return name
	}
	switch kind := named.Obj().Name(); {
	case name == unnamed:
		return "the " + kind
	case !strings.Contains(strings.ToLower(name), strings.ToLower(kind)):
		return name + " (" + kind + ")"
	}
	return name
}

// kindOn returns the type of the object that the innermost call on a way is given, if that is plain.
func (o object) kindOn(pass *analysis.Pass, way *trace.Chain) (kind types.Type) {
	for ; way != nil; way = way.Next {
		var kinds []types.Type
		for _, operand := range append(operands(pass, way.Position), assigned(pass, way.Position)...) {
			t := pass.TypesInfo.TypeOf(operand)
			if o.mayBe(t) && !types.IsInterface(t) && !slices.Contains(kinds, ssax.Indirect(t)) {
				kinds = append(kinds, ssax.Indirect(t))
			}
		}
		if len(kinds) == 1 {
			kind = kinds[0]
		} else if len(kinds) > 1 {
			kind = nil
		}
	}
	return kind
}

// mayBe reports whether a value of type t, which may be nil, can be the object or point to it.
func (o object) mayBe(t types.Type) bool {
	switch {
	case t == nil:
		return false
	case types.IsInterface(t):
		return model.IsObjectInterface(t)
	case o.kind != nil:
		return types.Identical(ssax.Indirect(t), o.kind)
	case o.Loc != nil && o.Shape.IsObject() && (model.IsBuiltIn(t) != (o.Shape == heap.BuiltIn) || model.IsUnstructured(t) != (o.Shape == heap.Unstructured)):
		return false
	}
	return isObject(t)
}

func isObject(t types.Type) bool {
	return model.IsTypedObject(ssax.Indirect(t)) || model.IsUnstructured(t) || model.IsObjectInterface(t)
}

// isCarrier reports whether t, which may be nil, is a struct of the program's own that holds API objects.
func isCarrier(t types.Type) bool {
	return len(carried(t, isObject)) > 0
}

// carried returns the fields of a struct that hold what test accepts, or lists of it,
// those of embedded structs included. An API object or a list carries nothing.
func carried(t types.Type, test func(types.Type) bool) (fields []*types.Var) {
	if t == nil || isObject(t) || model.IsList(ssax.Indirect(t)) {
		return nil
	}
	members, ok := ssax.Indirect(t).Underlying().(*types.Struct)
	if !ok {
		return nil
	}
	for field := range members.Fields() {
		held := field.Type()
		if list, ok := held.Underlying().(*types.Slice); ok {
			held = list.Elem()
		}
		if test(held) {
			fields = append(fields, field)
		} else if field.Embedded() && ssax.Is[*types.Struct](field.Type()) {
			fields = append(fields, carried(field.Type(), test)...)
		}
	}
	return fields
}

// within names the object by its field in a carrier, if only one can hold it.
func (o object) within(carrier string, t types.Type) string {
	if fields := carried(t, o.mayBe); len(fields) == 1 && isObject(fields[0].Type()) {
		return carrier + "." + fields[0].Name()
	}
	return unnamed
}
