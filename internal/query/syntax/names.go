package syntax

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// NameAt returns what a statement calls the object at l.
func NameAt(pass *analysis.Pass, statement *trace.Chain, l *heap.Loc) string {
	origin, given := Name(pass, l), operands(pass, statement.Position)
	isFromOrigin := func(operand ast.Expr) bool { return Base(operand).Name == origin }
	if slices.ContainsFunc(given, isFromOrigin) {
		given = slices.DeleteFunc(given, func(operand ast.Expr) bool { return !isFromOrigin(operand) })
	} else if l != nil && l.Type != nil && token.IsIdentifier(origin) {
		// An interface may as well hold another object.
		given = slices.DeleteFunc(given, func(operand ast.Expr) bool {
			t := pass.TypesInfo.TypeOf(operand)
			return t != nil && types.IsInterface(t)
		})
	}
	var objects []string
	for _, operand := range given {
		if name := types.ExprString(operand); mayBe(pass.TypesInfo.TypeOf(operand), l) && !slices.Contains(objects, name) {
			objects = append(objects, name)
		}
	}
	if len(objects) == 1 {
		return objects[0]
	}
	return origin
}

// operands returns the variables and fields that the call at a position is
// given, its receiver included, and those that they are a part of.
func operands(pass *analysis.Pass, at trace.Position) []ast.Expr {
	var found []ast.Expr
	for _, node := range Enclosing(pass, at) {
		if _, ok := node.(ast.Stmt); ok {
			break
		}
		if call, ok := node.(*ast.CallExpr); ok {
			for _, operand := range append([]ast.Expr{call.Fun}, call.Args...) {
				found = append(found, selections(operand)...)
			}
			if _, isChained := call.Fun.(*ast.SelectorExpr); !isChained || len(call.Args) > 0 {
				break
			}
		}
	}
	return found
}

// selections returns a, a.b and a.b.c for an expression such as &a.b.c.
func selections(expr ast.Expr) []ast.Expr {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return []ast.Expr{expr}
	case *ast.UnaryExpr:
		return selections(expr.X)
	case *ast.SelectorExpr:
		if outer := selections(expr.X); len(outer) > 0 {
			return append(outer, expr)
		}
	}
	return nil
}

func mayBe(t types.Type, object *heap.Loc) bool {
	switch {
	case t == nil:
		return false
	case object != nil && object.Shape.IsObject() && object.Type != nil && !types.IsInterface(t):
		return types.Identical(ssax.Indirect(t), object.Type)
	}
	return model.IsTypedObject(ssax.Indirect(t)) || model.IsUnstructured(t) || model.IsObjectInterface(t)
}

// Name returns what the function calls the object at l, or "the object".
func Name(pass *analysis.Pass, l *heap.Loc) string {
	if l == nil {
		return "the object"
	}
	name := l.Root.Name[strings.LastIndex(l.Root.Name, ".")+1:]
	isHandedOver := l.Root.Kind == heap.Cached && l.Root.Origin != nil && l.Root.Origin.Last().Callee == ""
	if name == "" && l.Root.Origin != nil && !isHandedOver {
		name = Variable(pass, l.Root.Origin.Position)
	}
	switch path := l.Path(); {
	case name == "":
		return "the object"
	case l.Through(access.Elem):
		return "an element of " + name
	case path.String() != "" && l.Root.Kind != heap.Returned:
		return name + "." + path.String()
	}
	return name
}

// Variable returns the variable that the expression at a position is assigned
// to, or that is declared there, or "".
func Variable(pass *analysis.Pass, at trace.Position) string {
	for _, node := range Enclosing(pass, at) {
		switch node := node.(type) {
		case *ast.Ident:
			if pass.TypesInfo.Defs[node] != nil {
				return node.Name
			}
		case *ast.AssignStmt:
			if name := Base(node.Lhs[0]); name != nil && name.Name != "_" && name.Name != "err" {
				return name.Name
			}
			return ""
		case *ast.ValueSpec:
			return node.Names[0].Name
		case ast.Stmt:
			return ""
		}
	}
	return ""
}

// Base returns the variable that an expression such as a.b[i].c starts from, or nil.
func Base(expr ast.Expr) *ast.Ident {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		return expr
	case *ast.SelectorExpr:
		return Base(expr.X)
	case *ast.IndexExpr:
		return Base(expr.X)
	case *ast.StarExpr:
		return Base(expr.X)
	case *ast.TypeAssertExpr:
		return Base(expr.X)
	case *ast.CallExpr:
		if method, ok := expr.Fun.(*ast.SelectorExpr); ok {
			return Base(method.X)
		}
	}
	return nil
}

// Actor names who does what happens at the start of chain.
func Actor(chain *trace.Chain) string {
	if chain.Next != nil && chain.Callee == "" {
		return chain.Next.Function
	}
	return cmp.Or(chain.Callee, "this statement")
}
