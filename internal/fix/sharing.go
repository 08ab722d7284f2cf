package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// Exposures returns the uses of a place that may write to its memory or hand out
// a reference to it. The others behave alike on the original and on a copy.
func (d *Decl) Exposures(place Place) []ast.Expr {
	return slices.DeleteFunc(d.Uses(place), func(use ast.Expr) bool { return d.assigns(use, place) || !d.exposes(use) })
}

func (d *Decl) exposes(expr ast.Expr) bool {
	switch parent := d.parents[expr].(type) {
	case *ast.ParenExpr, *ast.StarExpr:
		return d.exposes(parent.(ast.Expr))
	case *ast.IndexExpr:
		if parent.X == expr {
			return d.exposes(parent)
		}
	case *ast.SelectorExpr:
		if d.selectsField(parent) {
			return d.exposes(parent)
		}
		call, ok := d.parents[parent].(*ast.CallExpr)
		return !ok || call.Fun != parent || !d.onlyReads(call)
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.CallExpr:
		if d.Types[parent.Fun].IsBuiltin() && CalleeName(parent) == "len" {
			return false
		}
	}
	return d.IsTarget(expr) || !d.isComparedWithNil(expr) && HasReferences(d.TypeOf(expr))
}

// IsPrinted reports whether expr is one of the ...any arguments of a call, as loggers take them.
func (d *Decl) IsPrinted(expr ast.Expr) bool {
	call, ok := d.parents[expr].(*ast.CallExpr)
	if !ok {
		return false
	}
	signature, ok := d.TypeOf(call.Fun).(*types.Signature)
	if !ok || !signature.Variadic() {
		return false
	}
	last := signature.Params().Len() - 1
	return slices.Index(call.Args, expr) >= last && types.Identical(signature.Params().At(last).Type(), types.NewSlice(types.NewInterfaceType(nil, nil)))
}

// onlyReads goes by the conventions of API types for the names of methods.
func (d *Decl) onlyReads(call *ast.CallExpr) bool {
	name := CalleeName(call)
	isAccessor := strings.HasPrefix(name, "Get") || strings.HasPrefix(name, "Is")
	return len(call.Args) == 0 && (strings.HasPrefix(name, "DeepCopy") || isAccessor && !HasReferences(d.TypeOf(call)))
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

// Holders returns the variables that the value of expr, or a reference into it,
// may be stored in by the statement around it.
func (d *Decl) Holders(expr ast.Expr) []Place {
	for node := range d.Outward(expr) {
		switch parent := d.parents[node].(type) {
		case *ast.CallExpr:
			if !HasReferences(d.TypeOf(parent)) {
				return nil // a message, say
			}
		case *ast.AssignStmt:
			if choice, ok := d.parents[parent].(*ast.TypeSwitchStmt); ok && choice.Assign == parent {
				return d.caseVariables(choice)
			}
			return d.variablesOf(receiving(parent.Lhs, parent.Rhs, node))
		case *ast.ValueSpec:
			names := make([]ast.Expr, len(parent.Names))
			for i, name := range parent.Names {
				names[i] = name
			}
			return d.variablesOf(receiving(names, parent.Values, node))
		case *ast.RangeStmt:
			return d.variablesOf([]ast.Expr{parent.Key, parent.Value})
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

func (d *Decl) variablesOf(targets []ast.Expr) []Place {
	var places []Place
	for _, target := range targets {
		if name := syntax.Base(target); name != nil && HasReferences(d.TypeOf(target)) {
			if place, ok := d.PlaceOf(name); ok {
				places = append(places, place)
			}
		}
	}
	return places
}

func (d *Decl) caseVariables(choice *ast.TypeSwitchStmt) []Place {
	var places []Place
	for _, clause := range choice.Body.List {
		if variable, ok := d.Implicits[clause].(*types.Var); ok {
			places = append(places, Place{Var: variable})
		}
	}
	return places
}

// Spread returns the sources, and then the variables that assignments may pass
// their memory on to, nearest first. It does not go through the barrier.
func (d *Decl) Spread(sources []Place, barrier Place) []Place {
	var reached []Place
	reach := func(places []Place) {
		for _, place := range places {
			if place != barrier && !slices.Contains(reached, place) {
				reached = append(reached, place)
			}
		}
	}
	reach(sources)
	for done := 0; done < len(reached); {
		for _, use := range d.Exposures(reached[done]) {
			reach(d.Holders(use))
		}
		done++
	}
	return reached
}
