package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// Bracket runs some lines just before a call, and others once it is over. With
// evenOnError they also come before the handling of its error.
func (f *Draft) Bracket(call *ast.CallExpr, before, after []string, evenOnError bool) {
	stmt := f.Leading(call)
	if stmt == nil || !f.isAlone(call) {
		f.void = true
		return
	}
	switch stmt := stmt.(type) {
	case *ast.ReturnStmt:
		before = append(before, deferred(after)...)
		after = nil
	case *ast.IfStmt:
		// What is inside the statement runs before the lines after it.
		if !Within(call, stmt.Init) || !f.IsErrorCheck(stmt) {
			f.void = true
		}
		if evenOnError && len(after) > 0 {
			f.InsertBefore(stmt.Body.List[0], after...)
		}
	default:
		if next := f.Following(stmt); !evenOnError && len(next) > 0 && f.IsErrorCheck(next[0]) && next[0].(*ast.IfStmt).Init == nil {
			f.InsertAfter(next[0], after...)
			after = nil
		}
	}
	f.InsertBefore(stmt, before...)
	if len(after) > 0 {
		f.InsertAfter(stmt, after...)
	}
}

// isAlone reports whether nothing else in the call's statement can see what the call leaves behind.
func (d *Decl) isAlone(call *ast.CallExpr) bool {
	switch parent := d.parents[call].(type) {
	case *ast.AssignStmt:
		return len(parent.Rhs) == 1
	case *ast.ReturnStmt:
		return !slices.ContainsFunc(parent.Results, func(result ast.Expr) bool {
			return result != call && (Has[*ast.CallExpr](result) || Has[*ast.SelectorExpr](result) && !Is[*ast.CompositeLit](result))
		})
	}
	return Is[*ast.ExprStmt](d.parents[call])
}

func deferred(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return []string{"defer func() { " + strings.Join(lines, "; ") + " }()"}
}

// Argument returns the only argument of call that points to a t, without its &,
// if that is a place. Otherwise it returns nil.
func (d *Decl) Argument(call *ast.CallExpr, t types.Type) ast.Expr {
	matches := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool {
		return t == nil || !types.Identical(ssax.Indirect(d.TypeOf(arg)), t)
	})
	if len(matches) != 1 {
		return nil
	}
	if _, ok := d.PlaceOf(matches[0]); !ok {
		return nil
	}
	return Bare(matches[0])
}

// Outlives reports whether anything can look at the place once stmt has begun,
// apart from stmt itself.
func (d *Decl) Outlives(place Place, stmt ast.Node) bool {
	if slices.ContainsFunc(d.Assignments(place), d.getsAlias) {
		return true
	}
	for _, holder := range d.Spread([]Place{place}, Place{}) {
		if !d.IsLocal(holder) || slices.ContainsFunc(d.Uses(holder), func(use ast.Expr) bool {
			return !Within(use, stmt) && (Enclosing[*ast.DeferStmt](d, use) != nil || d.MayFollow(stmt, use, d.Declaration(holder)))
		}) {
			return true
		}
	}
	return false
}

// getsAlias reports whether target is given a value that has another name too.
func (d *Decl) getsAlias(target ast.Expr) bool {
	switch Bare(d.Assigned(target)).(type) {
	case *ast.CompositeLit, *ast.CallExpr:
		return false
	case nil:
		return !Is[*ast.ValueSpec](d.parents[target])
	}
	return true
}

// Declaration returns where the place's variable is declared, or the whole
// declaration for one that comes from outside.
func (d *Decl) Declaration(place Place) ast.Node {
	for _, name := range d.mentions[place.Var] {
		if d.Defs[name] != nil {
			return name
		}
		for outer := range d.Outward(name) {
			if d.Implicits[outer] == place.Var {
				return outer
			}
		}
	}
	return d.Root
}
