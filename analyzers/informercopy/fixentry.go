package informercopy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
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
		return in, true
	}
	read := d.Call(root.Origin)
	if read == nil || in.mixed && !in.direct && !in.whole {
		return in, false
	}
	in.source, in.places = read, in.receivers(read)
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
	if written == nil || slices.ContainsFunc(in.references(whole), func(use ast.Expr) bool {
		return types.IsInterface(in.TypeOf(use)) && !types.Identical(in.TypeOf(use), in.TypeOf(written))
	}) {
		return nil
	}
	return []fix.Place{field}
}

// parameter returns where the parameter that gives a place the object is declared, if no read gives it.
func (in entry) parameter(place fix.Place) token.Pos {
	for _, first := range in.places {
		if fix.Is[*ast.Ident](in.source) && slices.Contains(in.carriers([]fix.Place{first}, fix.Place{}), place) {
			return first.Var.Pos()
		}
	}
	return token.NoPos
}
