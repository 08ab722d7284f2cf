package informercopy

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/edit"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/ssax"
)

// A style is a way to replace what a place holds by its copy. Earlier ones read better.
type style int

const (
	plain       style = iota // x = x.DeepCopy()
	boxed                    // x = x.DeepCopyObject().(T)
	asserted                 // x = x.(*T).DeepCopy()
	elementwise              // x[i] = x[i].DeepCopy()
	tested                   // if o, ok := x.(runtime.Object); ok { x = o.DeepCopyObject().(metav1.Object) }
)

// A rebinding is one copy, ahead of the first use that could tell it from the original.
type rebinding struct {
	place   edit.Place
	use     ast.Expr // spells the place
	style   style
	binding ast.Node // gives the place the cached object
	stop    stop
	box     ast.Expr // the interface that place was asserted from, if it must get the copy too
}

// rebindings returns the copies that keep a write from the cache, or nil.
func (in entry) rebindings(write ast.Stmt) []rebinding {
	for _, s := range []style{plain, boxed, asserted, elementwise, tested} {
		for _, place := range in.Spread(in.places, edit.Place{}) {
			if copies := in.rebind(place, s, write); copies != nil {
				return copies
			}
		}
	}
	return nil
}

func (in entry) rebind(place edit.Place, s style, write ast.Stmt) []rebinding {
	isFirst := slices.Contains(in.places, place)
	if !isFirst && (in.mixed || s == elementwise || s == tested || !in.IsLocal(place)) {
		return nil
	}
	// The first holder of a read covers all that follows, unless there are several.
	if (!isFirst || len(in.places) > 1) && !in.leadsTo(place, write) {
		return nil
	}
	use, upstream := in.spelling(place), in.Spread(in.places, place)
	if use == nil {
		return nil
	}
	if edit.Is[*ast.Ident](in.source) && isFirst {
		upstream = nil // the other parameters are other objects
	}
	var copies []rebinding
	for _, binding := range in.bindings(place, upstream) {
		at, ok := in.stopAfter(binding, place, write)
		c := rebinding{place: place, use: use, style: s, binding: binding, stop: at}
		if !ok || !in.suits(c) || in.isIdentityUsed(c) {
			return nil
		}
		if in.isSeenThrough(upstream, c) {
			if c.box = in.boxOf(c, upstream); c.box == nil {
				return nil
			}
		}
		copies = append(copies, c)
	}
	return copies
}

func (in entry) leadsTo(place edit.Place, write ast.Stmt) bool {
	return slices.ContainsFunc(in.Spread([]edit.Place{place}, edit.Place{}), func(holder edit.Place) bool {
		return slices.ContainsFunc(in.Exposures(holder), func(use ast.Expr) bool { return edit.Within(use, write) })
	})
}

// spelling returns an expression that names just the place.
func (in entry) spelling(place edit.Place) ast.Expr {
	for _, use := range in.Uses(place) {
		for {
			if used, _ := in.PlaceOf(use); used == place {
				return use
			}
			selector, ok := use.(*ast.SelectorExpr)
			if !ok {
				break
			}
			use = selector.X
		}
	}
	return nil
}

// bindings returns the parameter, clause or statements that put the cached object in place.
func (in entry) bindings(place edit.Place, upstream []edit.Place) []ast.Node {
	declaration := in.Declaration(place)
	if edit.Is[*ast.CaseClause](declaration) || edit.Is[*ast.Ident](in.source) && slices.Contains(in.places, place) {
		return []ast.Node{declaration}
	}
	carriers := []ast.Expr{in.source.(ast.Expr)}
	for _, holder := range upstream {
		carriers = append(carriers, in.Exposures(holder)...)
	}
	var bindings []ast.Node
	for _, carrier := range carriers {
		if stmt := edit.Enclosing[ast.Stmt](in.Decl, carrier); slices.Contains(in.Holders(carrier), place) && !slices.Contains(bindings, ast.Node(stmt)) {
			if !slices.ContainsFunc(in.Assignments(place), func(target ast.Expr) bool { return edit.Enclosing[ast.Stmt](in.Decl, target) == stmt }) {
				return nil // the object is put in a part of the place
			}
			bindings = append(bindings, stmt)
		}
	}
	slices.SortFunc(bindings, func(a, b ast.Node) int { return int(a.Pos() - b.Pos()) })
	return bindings
}

func (in entry) suits(c rebinding) bool {
	switch t := in.TypeOf(c.use); c.style {
	case plain:
		return !types.IsInterface(t) && edit.HasDeepCopy(t)
	case boxed:
		return edit.HasDeepCopyObject(t) && !in.mayBeNil(c)
	case asserted:
		return c.assertion(in.Decl) != nil
	case tested:
		return in.whole && model.IsMetadataInterface(t)
	default:
		list, ok := t.Underlying().(*types.Slice)
		return ok && ssax.Is[*types.Pointer](list.Elem()) && edit.HasDeepCopy(list.Elem()) &&
			(model.IsTypedObject(ssax.Indirect(list.Elem())) || model.IsUnstructured(list.Elem()))
	}
}

// isSeenThrough reports whether the original stays in sight under another name,
// where the change would no longer show.
func (in entry) isSeenThrough(others []edit.Place, c rebinding) bool {
	return slices.ContainsFunc(others, func(other edit.Place) bool {
		if !in.IsLocal(other) && !slices.Contains(in.places, other) || other.Var.Kind() == types.ResultVar {
			return true
		}
		return slices.ContainsFunc(in.Uses(other), func(use ast.Expr) bool {
			return !in.IsTarget(use) && in.MayFollow(c.stop.stmt, use, in.Declaration(other)) && !in.isCounted(use)
		})
	})
}

// boxOf returns x for the binding "place, ok := x.(T)", if the copy stands under
// "if ok" and x is the only other name of the object.
func (in entry) boxOf(c rebinding, others []edit.Place) ast.Expr {
	binding, ok := c.binding.(*ast.AssignStmt)
	if !ok || len(binding.Lhs) != 2 || c.style != plain {
		return nil
	}
	assertion, isAssertion := binding.Rhs[0].(*ast.TypeAssertExpr)
	succeeded, hasFlag := in.PlaceOf(binding.Lhs[1])
	branch := edit.Enclosing[*ast.IfStmt](in.Decl, in.Parent(c.stop.stmt))
	if !isAssertion || !hasFlag || branch == nil || !edit.Within(c.stop.stmt, branch.Body) || !edit.Is[*ast.Ident](branch.Cond) ||
		!in.Mentions(branch.Cond, succeeded) || len(in.Assignments(succeeded)) > 1 {
		return nil
	}
	box, ok := in.PlaceOf(assertion.X)
	if !ok || !slices.Equal(others, []edit.Place{box}) || !in.IsStable(box, binding, c.stop.stmt) || !in.Sees(c.stop.stmt, box) ||
		slices.ContainsFunc(in.Uses(box), func(use ast.Expr) bool { return edit.Is[*ast.BinaryExpr](in.Parent(use)) }) {
		return nil
	}
	return assertion.X
}

// isCounted reports whether a use only asks for the length of a list.
func (in entry) isCounted(use ast.Expr) bool {
	call, ok := in.Parent(use).(*ast.CallExpr)
	return ok && edit.CalleeName(call) == "len"
}

// isIdentityUsed reports whether the pointer itself is compared, or is the key of a map.
func (in entry) isIdentityUsed(c rebinding) bool {
	return slices.ContainsFunc(in.Exposures(c.place), func(use ast.Expr) bool {
		used, _ := in.PlaceOf(use)
		index, isIndexed := in.Parent(use).(*ast.IndexExpr)
		isKey := isIndexed && index.Index == use
		return used == c.place && use.Pos() >= c.stop.stmt.Pos() && (isKey || edit.Is[*ast.BinaryExpr](in.Parent(use)))
	})
}

// covers reports whether c makes another copy needless.
func (c rebinding) covers(other rebinding) bool {
	return c.place == other.place && (c.binding == other.binding ||
		c.binding.Pos() < other.binding.Pos() && other.binding.End() <= c.stop.stmt.Pos())
}

// forced returns the uses of the place that the statement after the copy evaluates in any case.
func (c rebinding) forced(d *edit.Decl) []ast.Expr {
	return slices.DeleteFunc(d.Uses(c.place), func(use ast.Expr) bool {
		used, _ := d.PlaceOf(use)
		return used != c.place || c.stop.after || d.Leading(use) != c.stop.stmt || edit.Enclosing[*ast.BinaryExpr](d, use) != nil
	})
}

// assertion returns an assertion of the place that would panic anyway if it failed, or nil.
func (c rebinding) assertion(d *edit.Decl) *ast.TypeAssertExpr {
	for _, use := range c.forced(d) {
		if assertion, ok := d.Parent(use).(*ast.TypeAssertExpr); ok && assertion.Type != nil {
			// The type of a comma-ok assertion is a tuple.
			if t := d.TypeOf(assertion); ssax.Is[*types.Pointer](t) && edit.HasDeepCopy(t) {
				return assertion
			}
		}
	}
	return nil
}

// mayBeNil reports whether copying an interface could panic where the code did not.
// A generated DeepCopy method takes nil.
func (in entry) mayBeNil(c rebinding) bool {
	if edit.Is[*ast.RangeStmt](c.binding) || edit.Is[*ast.Ident](c.binding) {
		return false
	}
	if read, ok := c.binding.(*ast.AssignStmt); ok && in.direct && len(read.Lhs) == 2 && edit.Within(in.source, read) && in.Listed(read) == read {
		if next := in.Following(read); len(next) > 0 && in.IsErrorCheck(next[0]) && (c.stop.stmt.Pos() > next[0].End() || c.stop == stop{next[0], true}) {
			return false
		}
	}
	return !slices.ContainsFunc(c.forced(in.Decl), func(use ast.Expr) bool {
		assertion, ok := in.Parent(use).(*ast.TypeAssertExpr)
		return edit.Is[*ast.SelectorExpr](in.Parent(use)) || ok && assertion.Type != nil && !ssax.Is[*types.Tuple](in.TypeOf(assertion))
	})
}

// write adds the copy to fix, and returns the remedy in words.
func (c rebinding) write(fix *edit.Fix) string {
	name, t := fix.Text(c.use), fix.TypeOf(c.use)
	var lines []string
	switch c.style {
	case plain, boxed:
		lines = []string{name + " = " + fix.CopyOf(name, t, c.stop.stmt)}
	case asserted:
		lines = []string{name + " = " + fix.Text(c.assertion(fix.Decl)) + ".DeepCopy()"}
	case elementwise:
		i := "i"
		if name == i {
			i = "j"
		}
		lines = []string{fmt.Sprintf("for %s := range %s {", i, name), fmt.Sprintf("\t%[1]s[%[2]s] = %[1]s[%[2]s].DeepCopy()", name, i), "}"}
	case tested:
		object, ok, runtime := fix.Name("object", 0), fix.Name("ok", 0), fix.Import(model.RuntimePackage, "runtime", c.stop.stmt)
		lines = []string{
			fmt.Sprintf("if %s, %s := %s.(%s.Object); %[2]s {", object, ok, name, runtime),
			fmt.Sprintf("\t%s = %s.DeepCopyObject().(%s)", name, object, fix.Type(t, c.stop.stmt)),
			"}",
		}
	}
	if c.box != nil {
		lines = append(lines, fix.Text(c.box)+" = "+name)
	}
	side := "above"
	if c.stop.after {
		side = "below"
		fix.InsertAfter(c.stop.stmt, lines...)
	} else {
		fix.InsertBefore(c.stop.stmt, lines...)
	}
	return fmt.Sprintf("copy it first, %s line %d: %s", side, fix.Line(c.stop.stmt), oneLine(lines))
}

func oneLine(lines []string) string {
	return strings.NewReplacer("{; \t", "{ ", "; }", " }").Replace(strings.Join(lines, "; "))
}
