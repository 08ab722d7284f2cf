package informercopy

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
)

// An entry is where a cached object comes into a declaration.
type entry struct {
	*fix.Decl
	source ast.Node    // the read, or the parameter of a handler
	places []fix.Place // what holds the object first
	writes []ast.Stmt
	// mixed is set if the write may also go to memory that someone else holds.
	mixed bool
	// direct is set if a library gives the object, and so gives no nil without an error.
	direct bool
	// whole is set if the read gives only whole objects, and none that the caller is known to hold.
	whole bool
}

func (b bug) entryOf(pass *analysis.Pass, d *fix.Decl, object *heap.Loc) (entry, bool) {
	root := object.Root
	params := b.handedOver(d, root)
	in := b.entryBy(pass, d, params, object)
	if len(params) > 0 {
		return in, !isCalledForEffect(pass, d, params[0])
	}
	read := d.Call(root.Origin)
	if read == nil || in.mixed && !in.direct && !in.whole || isKeptOnTheWay(pass, d.Hop(root.Origin).Next) {
		return in, false
	}
	in.source, in.places = read, d.Holders(read)
	return in, true
}

func (b bug) entryBy(pass *analysis.Pass, d *fix.Decl, params []*ast.Ident, object *heap.Loc) entry {
	others := b.otherTargets()
	isLent := slices.Contains(others, heap.Param) || slices.Contains(others, heap.Global)
	in := entry{Decl: d, writes: b.writesTo(pass, d, object.Root), mixed: isLent, direct: d.IsDirect(object.Root.Origin)}
	in.whole = areWholeObjects(object.Root.Among)
	for _, param := range params {
		in.source = param
		in.places = append(in.places, in.objectsIn(param, object)...)
	}
	return in
}

func areWholeObjects(v *heap.Value) bool {
	return v != nil && !slices.ContainsFunc(v.Alternatives(), func(term heap.Term) bool {
		root := term.Loc.Root
		return term.Loc != root.Cell || !slices.Contains([]heap.Kind{heap.Cached, heap.Reply, heap.Unknown}, root.Kind)
	})
}

// handedOver returns the parameters by which a library may pass root to the
// function that holds the write. A caller of the project's own is left out, as it
// may go on to use the object.
func (b bug) handedOver(d *fix.Decl, root *heap.Root) []*ast.Ident {
	if name, ok := d.Node(root.Origin.Position).(*ast.Ident); ok && fix.Is[*ast.Field](d.Parent(name)) {
		return []*ast.Ident{name}
	}
	hop := b.write.Chain
	for origin := root.Origin; origin.Next != nil && hop.Next != nil && origin.Position == hop.Position; origin = origin.Next {
		if !hop.Callback {
			return nil
		}
		hop = hop.Next
	}
	if !hop.Callback || hop.Position != root.Origin.Last().Position {
		return nil
	}
	return paramsOf(signatureAround(d, d.Node(hop.Next.Position)))
}

func paramsOf(signature *ast.FuncType) []*ast.Ident {
	var params []*ast.Ident
	for _, field := range signature.Params.List {
		params = append(params, field.Names...)
	}
	return params
}

// signatureAround returns an empty signature for a node outside any function.
func signatureAround(d *fix.Decl, node ast.Node) *ast.FuncType {
	for outer := range d.Outward(node) {
		switch fn := outer.(type) {
		case *ast.FuncLit:
			return fn.Type
		case *ast.FuncDecl:
			return fn.Type
		}
	}
	return &ast.FuncType{Params: &ast.FieldList{}}
}

// objectsIn returns a parameter or, for an event, its field that leads to at.
func (in entry) objectsIn(param *ast.Ident, at *heap.Loc) []fix.Place {
	whole, ok := in.PlaceOf(param)
	if !ok || !fix.HasReferences(whole.Var.Type()) || model.IsContext(whole.Var.Type()) {
		return nil
	}
	if _, isEvent := whole.Var.Type().Underlying().(*types.Struct); !isEvent {
		return []fix.Place{whole}
	}
	if at.Depth() == 0 {
		return nil
	}
	field := whole.Field(string(at.Path()[0]))
	written := in.spelling(field)
	// Old events hold one object twice, in fields of different types.
	if written == nil || slices.ContainsFunc(in.Exposures(whole), func(use ast.Expr) bool {
		return types.IsInterface(in.TypeOf(use)) && !types.Identical(in.TypeOf(use), in.TypeOf(written))
	}) {
		return nil
	}
	return []fix.Place{field}
}

// isCalledForEffect reports whether the package calls a handler itself, and does
// more afterwards: that caller may count on the change.
func isCalledForEffect(pass *analysis.Pass, d *fix.Decl, param *ast.Ident) bool {
	var handler types.Object
	switch fn := d.Parent(fix.Enclosing[*ast.FuncType](d, param)).(type) {
	case *ast.FuncDecl:
		handler = d.Defs[fn.Name]
	case *ast.FuncLit:
		if holder, ok := d.Parent(fn).(*ast.AssignStmt); ok && fix.Is[*ast.Ident](holder.Lhs[0]) {
			handler = d.ObjectOf(holder.Lhs[0].(*ast.Ident))
		}
	}
	for name, object := range d.Info.Uses {
		if object != handler {
			continue
		}
		at := trace.PositionOf(pass.Fset, name.Pos())
		caller := fix.DeclAt(pass, at)
		if caller == nil || at.InTest() {
			continue
		}
		if call := fix.Enclosing[*ast.CallExpr](caller, name); call != nil && call.Fun.End() == name.End() && looksAgain(caller, call) {
			return true
		}
	}
	return false
}

func looksAgain(d *fix.Decl, call *ast.CallExpr) bool {
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		place, ok := d.PlaceOf(arg)
		return ok && slices.ContainsFunc(d.Exposures(place), func(use ast.Expr) bool {
			return !fix.Within(use, call) && d.MayFollow(call, use, d.Declaration(place))
		})
	})
}

// isKeptOnTheWay reports whether a wrapper in this package also stores the object
// that it returns, so that others may see the change there.
func isKeptOnTheWay(pass *analysis.Pass, origin *trace.Chain) bool {
	for ; origin != nil; origin = origin.Next {
		d := fix.DeclAt(pass, origin.Position)
		if d == nil {
			continue
		}
		if read := d.Call(origin); read != nil && slices.ContainsFunc(d.Spread(d.Holders(read), fix.Place{}), func(holder fix.Place) bool {
			return !d.IsLocal(holder) && holder.Var.Kind() != types.ResultVar
		}) {
			return true
		}
	}
	return false
}
