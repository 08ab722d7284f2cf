package informercopy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// The engine knows values and not variables, and an edit must name one. What follows
// finds the variables to try, and the statements that a copy should come before.

// references returns the uses of a place that assign to a part of it, or yield a reference into it.
func (in entry) references(place fix.Place) []ast.Expr {
	assigned := in.Assignments(place)
	return slices.DeleteFunc(in.Uses(place), func(use ast.Expr) bool { return slices.Contains(assigned, use) || !in.yieldsReference(use) })
}

func (in entry) yieldsReference(expr ast.Expr) bool {
	switch parent := in.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.StarExpr:
		return in.yieldsReference(parent.(ast.Expr))
	case *ast.IndexExpr:
		if parent.X == expr {
			return in.yieldsReference(parent)
		}
	case *ast.SelectorExpr:
		method, isMethod := in.ObjectOf(parent.Sel).(*types.Func)
		if !isMethod {
			return in.yieldsReference(parent)
		}
		// If the method writes, the engine has the statement among the writes.
		call, ok := in.Parent(parent).(*ast.CallExpr)
		return !ok || call.Fun != parent || len(call.Args) > 0 || method.Signature().Results().Len() == 0 ||
			!model.IsCopier(method) && fix.HasReferences(in.TypeOf(call))
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.BinaryExpr:
		return false
	case *ast.CallExpr:
		if in.Types[parent.Fun].IsBuiltin() && fix.CalleeName(parent) == "len" {
			return false
		}
	}
	return in.IsTarget(expr) || fix.HasReferences(in.TypeOf(expr))
}

// receivers returns the variables that the value of expr, or a reference into it,
// may be stored in by the statement around it.
func (in entry) receivers(expr ast.Expr) []fix.Place {
	for node := range in.Outward(expr) {
		switch parent := in.Parent(node).(type) {
		case *ast.CallExpr:
			if !fix.HasReferences(in.TypeOf(parent)) {
				return nil // a message, say
			}
		case *ast.AssignStmt:
			if choice, ok := in.Parent(parent).(*ast.TypeSwitchStmt); ok && choice.Assign == parent {
				return in.caseVariables(choice)
			}
			return in.variablesOf(receiving(parent.Lhs, parent.Rhs, node))
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(parent.Names))
			for i, name := range parent.Names {
				names[i] = name
			}
			return in.variablesOf(receiving(names, parent.Values, node))
		case *ast.RangeStmt:
			return in.variablesOf([]ast.Expr{parent.Key, parent.Value})
		case ast.Stmt:
			return nil
		}
	}
	return nil
}

func receiving(targets, values []ast.Expr, value ast.Node) []ast.Expr {
	switch i := slices.Index(values, value.(ast.Expr)); {
	case i < 0:
		return nil
	case len(targets) == len(values):
		return targets[i : i+1]
	}
	return targets
}

func (in entry) variablesOf(targets []ast.Expr) []fix.Place {
	var places []fix.Place
	for _, target := range targets {
		if name := syntax.Base(target); name != nil && fix.HasReferences(in.TypeOf(target)) {
			if place, ok := in.PlaceOf(name); ok {
				places = append(places, place)
			}
		}
	}
	return places
}

func (in entry) caseVariables(choice *ast.TypeSwitchStmt) []fix.Place {
	var places []fix.Place
	for _, clause := range choice.Body.List {
		if variable, ok := in.Implicits[clause].(*types.Var); ok {
			places = append(places, fix.Place{Var: variable})
		}
	}
	return places
}

// carriers returns the sources, and then the variables that assignments may pass
// their memory on to, nearest first. It does not go through the barrier.
func (in entry) carriers(sources []fix.Place, barrier fix.Place) []fix.Place {
	var reached []fix.Place
	reach := func(places []fix.Place) {
		for _, place := range places {
			if place != barrier && !slices.Contains(reached, place) {
				reached = append(reached, place)
			}
		}
	}
	reach(sources)
	for done := 0; done < len(reached); {
		for _, use := range in.references(reached[done]) {
			reach(in.receivers(use))
		}
		done++
	}
	return reached
}
