package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A Place is a variable, or a field that is selected from one.
type Place struct {
	Var    *types.Var
	fields string // each name, embedded ones included, followed by a dot
}

// Contains reports whether other is p or a field of it.
func (p Place) Contains(other Place) bool {
	return p.Var == other.Var && strings.HasPrefix(other.fields, p.fields)
}

// Field returns the place of one of p's own fields.
func (p Place) Field(name string) Place { return Place{p.Var, p.fields + name + "."} }

// Bare strips parentheses, & and * from expr.
func Bare(expr ast.Expr) ast.Expr {
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return Bare(expr.X)
	case *ast.StarExpr:
		return Bare(expr.X)
	case *ast.UnaryExpr:
		if expr.Op == token.AND {
			return Bare(expr.X)
		}
	}
	return expr
}

// PlaceOf returns the place that expr names, points to or follows.
func (d *Decl) PlaceOf(expr ast.Expr) (Place, bool) {
	switch expr := Bare(expr).(type) {
	case *ast.Ident:
		variable, ok := d.ObjectOf(expr).(*types.Var)
		return Place{Var: variable}, ok && !variable.IsField() && expr.Name != "_"
	case *ast.SelectorExpr:
		place, ok := d.PlaceOf(expr.X)
		if !ok || !d.selectsField(expr) {
			break
		}
		owner := d.Selections[expr].Recv()
		for _, i := range d.Selections[expr].Index() {
			field := ssax.StructField(ssax.Indirect(owner), i)
			place, owner = place.Field(field.Name()), field.Type()
		}
		return place, true
	}
	return Place{}, false
}

func (d *Decl) selectsField(selector *ast.SelectorExpr) bool {
	return d.Selections[selector] != nil && d.Selections[selector].Kind() == types.FieldVal
}

// Uses returns, in source order, the expressions that name the place, a field of
// it or a struct that holds it.
func (d *Decl) Uses(place Place) []ast.Expr {
	var uses []ast.Expr
	for _, cursor := range d.mentions[place.Var] {
		for cursor.ParentEdgeKind() == edge.SelectorExpr_X && d.selectsField(cursor.Parent().Node().(*ast.SelectorExpr)) {
			cursor = cursor.Parent()
		}
		use := cursor.Node().(ast.Expr)
		if used, ok := d.PlaceOf(use); ok && (place.Contains(used) || used.Contains(place)) {
			uses = append(uses, use)
		}
	}
	return uses
}

// Mentions reports whether node uses the place.
func (d *Decl) Mentions(node ast.Node, place Place) bool {
	return slices.ContainsFunc(d.Uses(place), func(use ast.Expr) bool { return Within(use, node) })
}

// Assignments returns the uses that give the place a new value.
func (d *Decl) Assignments(place Place) []ast.Expr {
	return slices.DeleteFunc(d.Uses(place), func(use ast.Expr) bool { return !d.assigns(use, place) })
}

func (d *Decl) assigns(use ast.Expr, place Place) bool {
	used, _ := d.PlaceOf(use)
	return used.Contains(place) && d.IsTarget(use)
}

// IsTarget reports whether expr is declared or assigned where it stands.
func (d *Decl) IsTarget(expr ast.Expr) bool {
	switch parent := d.Parent(expr).(type) {
	case *ast.AssignStmt:
		return slices.Contains(parent.Lhs, expr)
	case *ast.RangeStmt:
		return expr != parent.X
	case *ast.ValueSpec:
		return !slices.Contains(parent.Values, expr)
	case *ast.IncDecStmt, *ast.Field:
		return true
	}
	return false
}

// Assigned returns the expression that gives target its value, or nil.
func (d *Decl) Assigned(target ast.Expr) ast.Expr {
	switch parent := d.Parent(target).(type) {
	case *ast.AssignStmt:
		return parent.Rhs[min(slices.Index(parent.Lhs, target), len(parent.Rhs)-1)]
	case *ast.ValueSpec:
		if len(parent.Values) > 0 {
			return parent.Values[min(slices.Index(parent.Names, target.(*ast.Ident)), len(parent.Values)-1)]
		}
	}
	return nil
}

// Definition returns the value of the local variable that expr names, if it is
// assigned only where it is declared, or else nil.
func (d *Decl) Definition(expr ast.Expr) ast.Expr {
	place, ok := d.PlaceOf(expr)
	if !ok || place.fields != "" || !d.IsLocal(place) {
		return nil
	}
	if targets := d.Assignments(place); len(targets) == 1 {
		return d.Assigned(targets[0])
	}
	return nil
}

// IsLocal reports whether a function body declares the place's variable.
func (d *Decl) IsLocal(place Place) bool { return place.Var.Kind() == types.LocalVar }

// Sees reports whether the place's variable can be named just before node.
func (d *Decl) Sees(node ast.Node, place Place) bool {
	return d.lookup(place.Var.Name(), node.Pos()) == place.Var
}

// MeansTheSame reports whether each name in an expression would stand for the same thing just after node.
func (d *Decl) MeansTheSame(expr ast.Expr, node ast.Node) bool {
	return !slices.ContainsFunc(slices.Collect(ast.Preorder(expr)), func(inner ast.Node) bool {
		name, ok := inner.(*ast.Ident)
		return ok && d.lookup(name.Name, name.Pos()) != d.lookup(name.Name, node.End())
	})
}

func (d *Decl) lookup(name string, pos token.Pos) types.Object {
	_, object := d.Scopes[d.file].Innermost(pos).LookupParent(name, pos)
	return object
}

// IsStable reports whether the place can be named before from, and keeps its
// value from there until to.
func (d *Decl) IsStable(place Place, from, to ast.Node) bool {
	return d.Sees(from, place) && !slices.ContainsFunc(d.Assignments(place), func(target ast.Expr) bool {
		return from.Pos() <= target.Pos() && target.Pos() < to.Pos()
	})
}

// IsTestedForNil reports whether the code between two nodes compares the place,
// or a pointer on the way to it, with nil.
func (d *Decl) IsTestedForNil(place Place, from, to ast.Node) bool {
	return slices.ContainsFunc(d.Uses(place), func(use ast.Expr) bool {
		used, _ := d.PlaceOf(use)
		return used.Contains(place) && from.Pos() <= use.Pos() && use.Pos() < to.Pos() && d.isComparedWithNil(use)
	})
}

func (d *Decl) isComparedWithNil(expr ast.Expr) bool {
	comparison, ok := d.Parent(expr).(*ast.BinaryExpr)
	return ok && (d.Types[comparison.X].IsNil() || d.Types[comparison.Y].IsNil())
}

// Declaration returns where the place's variable is declared, or the whole
// declaration for one that comes from outside.
func (d *Decl) Declaration(place Place) ast.Node {
	for _, mention := range d.mentions[place.Var] {
		if name := mention.Node().(*ast.Ident); d.Defs[name] != nil {
			return name
		}
		for clause := range mention.Enclosing((*ast.CaseClause)(nil)) {
			if d.Implicits[clause.Node()] == place.Var {
				return clause.Node()
			}
		}
	}
	return d.Root
}

// Selection returns the outermost expression that selects a part of expr, takes its address, or calls a getter on it.
func (d *Decl) Selection(expr ast.Expr) ast.Expr {
	switch parent := d.Parent(expr).(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.SelectorExpr, *ast.UnaryExpr:
		return d.Selection(parent.(ast.Expr))
	case *ast.IndexExpr:
		if parent.X == expr {
			return d.Selection(parent)
		}
	case *ast.CallExpr:
		if parent.Fun == expr && len(parent.Args) == 0 && !d.Types[parent].IsVoid() {
			return d.Selection(parent)
		}
	}
	return expr
}

// IsOnlyTested reports whether no reference in the value of expr goes any further: it has none, or is compared or measured.
func (d *Decl) IsOnlyTested(expr ast.Expr) bool {
	call, isOperand := d.Parent(expr).(*ast.CallExpr)
	return !HasReferences(d.TypeOf(expr)) || Is[*ast.BinaryExpr](d.Parent(expr)) || isOperand && d.Types[call.Fun].IsBuiltin() && CalleeName(call) == "len"
}

// Names returns each mention of the place's variable.
func (d *Decl) Names(place Place) []ast.Expr {
	var names []ast.Expr
	for _, mention := range d.mentions[place.Var] {
		names = append(names, mention.Node().(ast.Expr))
	}
	return names
}
