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
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// NameAt returns what a statement calls the object at l.
func NameAt(pass *analysis.Pass, statement *trace.Chain, l *heap.Loc) string {
	return objectAt(l).nameAt(pass, statement)
}

func (o object) nameAt(pass *analysis.Pass, statement *trace.Chain) string {
	origin, given := o.name(pass), operands(pass, statement.Position)
	isFromOrigin := func(operand ast.Expr) bool { return Base(operand).Name == origin }
	if slices.ContainsFunc(given, isFromOrigin) {
		given = slices.DeleteFunc(given, func(operand ast.Expr) bool { return !isFromOrigin(operand) })
	} else if o.Loc != nil && o.Type != nil && token.IsIdentifier(origin) {
		// An interface may as well hold another object.
		given = slices.DeleteFunc(given, func(operand ast.Expr) bool {
			t := pass.TypesInfo.TypeOf(operand)
			return t != nil && types.IsInterface(t)
		})
	}
	var objects []string
	for _, operand := range given {
		if name := types.ExprString(operand); o.mayBe(pass.TypesInfo.TypeOf(operand)) && !slices.Contains(objects, name) {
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

// Name returns what the function calls the object at l, or "the object".
func Name(pass *analysis.Pass, l *heap.Loc) string { return objectAt(l).name(pass) }

func (o object) name(pass *analysis.Pass) string {
	if o.Loc == nil {
		return unnamed
	}
	root := o.Root
	name := root.Name[strings.LastIndex(root.Name, ".")+1:]
	isHandedOver := root.Kind == heap.Cached && root.Origin != nil && root.Origin.Last().Callee == ""
	if name == "" && root.Origin != nil && !isHandedOver {
		variable := variableAt(pass, root.Origin.Position)
		if variable == nil {
			return unnamed
		}
		name = variable.Name
		if t := pass.TypesInfo.TypeOf(variable); isCarrier(t) && (root.Object().Shape.IsObject() || root.Kind == heap.Cached) {
			name = o.within(name, t)
		}
	}
	switch path := o.Path(); {
	case name == "" || name == unnamed:
		return unnamed
	case o.Through(access.Elem):
		return "an element of " + name
	case path.String() != "" && root.Kind != heap.Returned:
		return name + "." + path.String()
	}
	return name
}

// Variable returns the variable that the expression at a position is assigned
// to, or that is declared there, or "".
func Variable(pass *analysis.Pass, at trace.Position) string {
	if variable := variableAt(pass, at); variable != nil {
		return variable.Name
	}
	return ""
}

func variableAt(pass *analysis.Pass, at trace.Position) *ast.Ident {
	for _, node := range Enclosing(pass, at) {
		switch node := node.(type) {
		case *ast.Ident:
			if pass.TypesInfo.Defs[node] != nil {
				return node
			}
		case *ast.AssignStmt:
			if name := Base(holderAmong(pass, node.Lhs)); name != nil && name.Name != "_" && name.Name != "err" {
				if _, isPackage := pass.TypesInfo.Uses[name].(*types.PkgName); !isPackage {
					return name
				}
			}
			return nil
		case *ast.ValueSpec:
			return node.Names[0]
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

// holderAmong returns the first target of an assignment that can hold an object, or else the first.
func holderAmong(pass *analysis.Pass, targets []ast.Expr) ast.Expr {
	return targets[max(0, slices.IndexFunc(targets, func(target ast.Expr) bool {
		t := pass.TypesInfo.TypeOf(target)
		return t != nil && !ssax.Is[*types.Basic](t)
	}))]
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
