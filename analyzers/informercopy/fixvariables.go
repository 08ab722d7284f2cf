package informercopy

import (
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
)

// variables returns what holds the object first, and then each other variable that the engine sees lead to it.
func (in entry) variables() []fix.Place {
	places := slices.Clone(in.places)
	for _, variable := range in.aliases.Variables(in.Info) {
		if place := (fix.Place{Var: variable}); !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return places
}

// otherNames returns the variables, apart from that of a copy, that lead to the object before it is taken.
func (in entry) otherNames(c rebinding) []fix.Place {
	return slices.DeleteFunc(in.variables(), func(other fix.Place) bool { return other == c.place || other.Var.Pos() > c.stop.stmt.Pos() })
}

// bindings returns the parameter, clause or statements that put the cached object in place.
func (in entry) bindings(place fix.Place) []ast.Node {
	declaration := in.Declaration(place)
	if fix.Is[*ast.CaseClause](declaration) || fix.Is[*ast.Ident](in.source) && slices.Contains(in.places, place) {
		return []ast.Node{declaration}
	}
	var bindings []ast.Node
	for _, target := range in.Assignments(place) {
		stmt := fix.Enclosing[ast.Stmt](in.Decl, target)
		if stmt != nil && stmt.End() > in.source.Pos() && in.aliases.Has(target) && (fix.Within(in.source, stmt) || !in.Mentions(in.Assigned(target), place)) {
			bindings = append(bindings, stmt)
		}
	}
	return bindings
}

// references returns the uses of a place that assign to a part of the object, or yield a reference into it.
func (in entry) references(place fix.Place) []ast.Expr {
	assigned := in.Assignments(place)
	return slices.DeleteFunc(in.Uses(place), func(use ast.Expr) bool {
		selected := in.Selection(use)
		return slices.Contains(assigned, use) || !in.IsTarget(selected) && (in.IsOnlyTested(selected) || !in.aliases.MayHave(selected))
	})
}
