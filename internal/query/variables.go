package query

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
)

// Aliases says which expressions of a function lead to one object. An edit must name a variable, where the engine has values.
type Aliases struct {
	flow   *Flow
	values map[ast.Expr]ssa.Value
	roots  []*heap.Root // the object's, and those of the memory that it is put in
}

// AliasesOf returns the aliases of the roots' object in f.
func (g *CallGraph) AliasesOf(f *Flow, roots []*heap.Root) Aliases {
	return Aliases{f, g.Expressions(f.SSA), slices.Concat(roots, f.holdersOf(roots))}
}

// holdersOf returns the memory that the function puts the roots' object in, at any time.
func (f *Flow) holdersOf(roots []*heap.Root) []*heap.Root {
	return f.Split(f.SSA.Syntax().End(), roots, false).holders
}

// Has reports whether expr leads to the object, or is assigned a value that does.
func (a Aliases) Has(expr ast.Expr) bool {
	return a.values[expr] != nil && a.flow.Values[a.values[expr]].Mentions(func(root *heap.Root) bool { return slices.Contains(a.roots, root) })
}

// MayHave also holds for an expression that the flow has no value for, as in a closure.
func (a Aliases) MayHave(expr ast.Expr) bool { return a.values[expr] == nil || a.Has(expr) }

// Variables returns those that lead to the object at some time, in the order in which they first do.
func (a Aliases) Variables(info *types.Info) []*types.Var {
	var variables []*types.Var
	for _, expr := range slices.SortedFunc(maps.Keys(a.values), func(x, y ast.Expr) int { return cmp.Compare(x.Pos(), y.Pos()) }) {
		name, _ := expr.(*ast.Ident)
		if variable, ok := info.ObjectOf(name).(*types.Var); ok && !variable.IsField() && a.Has(name) && !slices.Contains(variables, variable) {
			variables = append(variables, variable)
		}
	}
	return variables
}

// Of reports whether one of the expressions leads to one of the roots.
func (a Aliases) Of(exprs []ast.Expr, roots []*heap.Root) bool {
	return slices.ContainsFunc(exprs, Aliases{a.flow, a.values, roots}.Has)
}

// Values returns the SSA values of the expressions, as far as they are known.
func (a Aliases) Values(exprs []ast.Expr) []ssa.Value {
	var values []ssa.Value
	for _, expr := range exprs {
		if value := a.values[expr]; value != nil {
			values = append(values, value)
		}
	}
	return values
}

// GoesBy reports whether a write reaches the object by way of a variable that has these values.
func (s *Split) GoesBy(write *timeline.Event, variable []ssa.Value) bool {
	found := map[ssa.Value]bool{}
	for _, value := range variable {
		s.names(value, found)
	}
	own, _ := s.ownNames(write)
	return slices.ContainsFunc(own, func(name ssa.Value) bool { return found[name] })
}

// CachedAt returns the cached objects, and the lists of them, that the function gets from the call at a position.
func (f *Flow) CachedAt(call trace.Position) []*heap.Root {
	var roots []*heap.Root
	for _, instr := range Body(f.SSA) {
		value, _ := instr.(ssa.Value)
		for _, root := range rootsOf(f.Values[value]) {
			if root.LeadsToCache() && root.Origin != nil && root.Origin.Position == call && !slices.Contains(roots, root) {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// Given returns the roots of the parameter that is declared at pos, if the function has one.
func (f *Flow) Given(pos token.Pos) []*heap.Root {
	if i := slices.IndexFunc(f.SSA.Params, func(param *ssa.Parameter) bool { return param.Pos() == pos }); i >= 0 {
		return rootsOf(f.Values[f.SSA.Params[i]])
	}
	return nil
}
