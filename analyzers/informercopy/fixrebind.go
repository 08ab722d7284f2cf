package informercopy

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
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

// byType are the styles that need no test at run time.
var byType = []style{plain, boxed, asserted, elementwise}

// A rebinding is one copy, ahead of the first use that could tell it from the original.
type rebinding struct {
	place   fix.Place
	use     ast.Expr // spells the place
	style   style
	binding ast.Node // gives the place the cached object
	stop    stop
	box     ast.Expr // the interface that place was asserted from, if it must get the copy too
}

// rebindings returns the ways to keep a write from the cache, those that read best first.
func (in entry) rebindings(styles []style, write ast.Stmt) [][]rebinding {
	var alternatives [][]rebinding
	for _, s := range styles {
		for _, place := range in.variables() {
			copies := in.rebind(place, s, write)
			if copies == nil {
				continue
			}
			alternatives = append(alternatives, copies)
			if reboxed := copies[0]; len(copies) == 1 {
				if reboxed.box = in.boxOf(reboxed); reboxed.box != nil {
					alternatives = append(alternatives, []rebinding{reboxed})
				}
			}
		}
	}
	return alternatives
}

// cutOf puts a copy in the engine's terms.
func (j judge) cutOf(in entry, c rebinding) cut {
	at, copied := c.stop.stmt.Pos(), in.TypeOf(c.use)
	if c.stop.after {
		at = c.stop.stmt.End()
	}
	if c.style == elementwise {
		copied = elementOf(copied)
	}
	if types.IsInterface(copied) {
		copied = j.at.Root.Object().Type
	}
	made := cut{at: at, source: in.parameter(c.place), copied: copied, upstream: c.style == elementwise || c.box != nil}
	made.isBoxed = c.style == boxed || c.style == tested
	// The first holder covers all that follows, unless there are several.
	if !slices.Equal(in.places, []fix.Place{c.place}) {
		made.variable, made.write = in.aliases.Values(in.Names(c.place)), in.Hop(j.statement)
	}
	return made
}

// elementOf returns what a map or a slice holds, or nil.
func elementOf(t types.Type) types.Type {
	switch collection := t.Underlying().(type) {
	case *types.Slice:
		return collection.Elem()
	case *types.Map:
		return collection.Elem()
	}
	return nil
}

func (in entry) rebind(place fix.Place, s style, write ast.Stmt) []rebinding {
	isFirst := slices.Contains(in.places, place)
	if !isFirst && (in.mixed || s == elementwise || s == tested || !in.IsLocal(place)) {
		return nil
	}
	use := in.spelling(place)
	if use == nil {
		return nil
	}
	var copies []rebinding
	for _, binding := range in.bindings(place) {
		at, ok := in.stopAfter(binding, place, write)
		c := rebinding{place: place, use: use, style: s, binding: binding, stop: at}
		if !ok || !in.suits(c) || in.isSecondName(c) {
			return nil
		}
		copies = append(copies, c)
	}
	return copies
}

// spelling returns an expression that names just the place.
func (in entry) spelling(place fix.Place) ast.Expr {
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

func (in entry) suits(c rebinding) bool {
	switch t := in.TypeOf(c.use); c.style {
	case plain:
		return !types.IsInterface(t) && fix.HasDeepCopy(t)
	case boxed:
		return fix.HasDeepCopyObject(t) && !in.mayBeNil(c)
	case asserted:
		return c.assertion(in.Decl) != nil
	case tested:
		iface, ok := t.Underlying().(*types.Interface)
		return in.whole && ok && (iface.Empty() || model.IsMetadataInterface(t))
	default:
		element := elementOf(t)
		return element != nil && ssax.Is[*types.Pointer](element) && fix.HasDeepCopy(element) &&
			(model.IsTypedObject(ssax.Indirect(element)) || model.IsUnstructured(element))
	}
}

// isSecondName reports whether the binding only gives another variable's pointer a second
// name, and the first is used later. The engine has one value for both.
func (in entry) isSecondName(c rebinding) bool {
	return slices.ContainsFunc(in.otherNames(c), func(other fix.Place) bool {
		isAssigned := slices.ContainsFunc(in.Assignments(c.place), func(target ast.Expr) bool {
			value, _ := in.PlaceOf(in.Assigned(target))
			return value == other && fix.Is[*ast.Ident](in.Assigned(target))
		})
		return isAssigned && slices.ContainsFunc(in.Uses(other), func(use ast.Expr) bool {
			return use.Pos() > c.binding.End() || in.Repeats(c.binding, in.Declaration(other))
		})
	})
}

// boxOf returns x for the binding "place, ok := x.(T)", if the copy stands under
// "if ok" and x is the only other name of the object.
func (in entry) boxOf(c rebinding) ast.Expr {
	binding, ok := c.binding.(*ast.AssignStmt)
	if !ok || len(binding.Lhs) != 2 || c.style != plain {
		return nil
	}
	assertion, isAssertion := binding.Rhs[0].(*ast.TypeAssertExpr)
	succeeded, hasFlag := in.PlaceOf(binding.Lhs[1])
	branch := fix.Enclosing[*ast.IfStmt](in.Decl, in.Parent(c.stop.stmt))
	if !isAssertion || !hasFlag || branch == nil || !fix.Within(c.stop.stmt, branch.Body) || !fix.Is[*ast.Ident](branch.Cond) ||
		!in.Mentions(branch.Cond, succeeded) || len(in.Assignments(succeeded)) > 1 {
		return nil
	}
	box, ok := in.PlaceOf(assertion.X)
	if !ok || !slices.Equal(in.otherNames(c), []fix.Place{box}) || !in.IsStable(box, binding, c.stop.stmt) || !in.Sees(c.stop.stmt, box) ||
		slices.ContainsFunc(in.Uses(box), func(use ast.Expr) bool { return fix.Is[*ast.BinaryExpr](in.Parent(use)) }) {
		return nil
	}
	return assertion.X
}

// covers reports whether c makes another copy needless.
func (c rebinding) covers(other rebinding) bool {
	return c.place == other.place && (c.binding == other.binding ||
		c.binding.Pos() < other.binding.Pos() && other.binding.End() <= c.stop.stmt.Pos())
}

// forced returns the uses of the place that the statement after the copy evaluates in any case.
func (c rebinding) forced(d *fix.Decl) []ast.Expr {
	return slices.DeleteFunc(d.Uses(c.place), func(use ast.Expr) bool {
		used, _ := d.PlaceOf(use)
		return used != c.place || c.stop.after || d.Leading(use) != c.stop.stmt || fix.Enclosing[*ast.BinaryExpr](d, use) != nil
	})
}

// assertion returns an assertion of the place that would panic anyway if it failed, or nil.
func (c rebinding) assertion(d *fix.Decl) *ast.TypeAssertExpr {
	for _, use := range c.forced(d) {
		if assertion, ok := d.Parent(use).(*ast.TypeAssertExpr); ok && assertion.Type != nil {
			// The type of a comma-ok assertion is a tuple.
			if t := d.TypeOf(assertion); ssax.Is[*types.Pointer](t) && fix.HasDeepCopy(t) {
				return assertion
			}
		}
	}
	return nil
}

// mayBeNil reports whether copying an interface could panic where the code did not.
// A generated DeepCopy method takes nil.
func (in entry) mayBeNil(c rebinding) bool {
	if fix.Is[*ast.RangeStmt](c.binding) || fix.Is[*ast.Ident](c.binding) {
		return false
	}
	if read, ok := c.binding.(*ast.AssignStmt); ok && in.direct && len(read.Lhs) == 2 && fix.Within(in.source, read) && in.Listed(read) == read {
		if next := in.Following(read); len(next) > 0 && in.IsErrorCheck(next[0]) && (c.stop.stmt.Pos() > next[0].End() || c.stop == stop{next[0], true}) {
			return false
		}
	}
	return !slices.ContainsFunc(c.forced(in.Decl), func(use ast.Expr) bool {
		assertion, ok := in.Parent(use).(*ast.TypeAssertExpr)
		return fix.Is[*ast.SelectorExpr](in.Parent(use)) || ok && assertion.Type != nil && !ssax.Is[*types.Tuple](in.TypeOf(assertion))
	})
}

// write adds the copy to fix, and returns the remedy in words.
func (c rebinding) write(draft *fix.Draft) string {
	name, t := draft.Text(c.use), draft.TypeOf(c.use)
	var lines []string
	switch c.style {
	case plain, boxed:
		lines = []string{name + " = " + draft.CopyOf(name, t, c.stop.stmt)}
	case asserted:
		lines = []string{name + " = " + draft.Text(c.assertion(draft.Decl)) + ".DeepCopy()"}
	case elementwise:
		i := "i"
		if name == i {
			i = "j"
		}
		lines = []string{fmt.Sprintf("for %s := range %s {", i, name), fmt.Sprintf("\t%[1]s[%[2]s] = %[1]s[%[2]s].DeepCopy()", name, i), "}"}
	case tested:
		object, ok, runtime := draft.Name("object", 0), draft.Name("ok", 0), draft.Import(model.RuntimePackage, "runtime", c.stop.stmt)
		assignment := fmt.Sprintf("\t%s = %s.DeepCopyObject()", name, object)
		if model.IsMetadataInterface(t) {
			assignment += ".(" + draft.Type(t, c.stop.stmt) + ")"
		}
		lines = []string{fmt.Sprintf("if %s, %s := %s.(%s.Object); %[2]s {", object, ok, name, runtime), assignment, "}"}
	}
	if c.box != nil {
		lines = append(lines, draft.Text(c.box)+" = "+name)
	}
	side := "above"
	if c.stop.after {
		side = "below"
		draft.InsertAfter(c.stop.stmt, lines...)
	} else {
		draft.InsertBefore(c.stop.stmt, lines...)
	}
	return fmt.Sprintf("copy it first, %s line %d: %s", side, draft.Line(c.stop.stmt), oneLine(lines))
}

func oneLine(lines []string) string {
	return strings.NewReplacer("{; \t", "{ ", "; }", " }").Replace(strings.Join(lines, "; "))
}
