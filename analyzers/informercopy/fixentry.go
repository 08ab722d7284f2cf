package informercopy

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// An entry is where a cached object comes into a declaration.
type entry struct {
	*fix.Decl
	source  ast.Node    // the read, or the parameter of a handler
	places  []fix.Place // what holds the object first
	writes  []ast.Stmt
	flow    *query.Flow // of the function that the source is in
	aliases query.Aliases
	// mixed is set if the write may also go to memory that someone else holds.
	mixed bool
	// direct is set if a library gives the object, and so gives no nil without an error.
	direct bool
	// whole is set if the read gives only whole objects, and none that the caller is known to hold.
	whole bool
}

func (j judge) entryOf(d *fix.Decl, object *heap.Loc) (entry, bool) {
	if params := j.handedOver(d, object.Root); len(params) > 0 {
		return j.entryBy(d, params, object)
	}
	read := d.Call(object.Root.Origin)
	if read == nil {
		return entry{}, false
	}
	in := j.newEntry(d, read, object.Root)
	if in.flow == nil || in.mixed && !in.direct && !in.whole {
		return entry{}, false
	}
	in.aliases = j.calls.AliasesOf(in.flow, append(in.flow.CachedAt(d.Hop(object.Root.Origin).Position), j.rootsIn(in.flow, cut{})...))
	in.places = slices.DeleteFunc(in.variables(), func(place fix.Place) bool {
		return !slices.Contains(in.bindings(place), ast.Node(fix.Enclosing[ast.Stmt](d, read)))
	})
	return in, true
}

func (j judge) entryBy(d *fix.Decl, params []*ast.Ident, object *heap.Loc) (entry, bool) {
	in := j.newEntry(d, params[0], object.Root)
	if in.flow == nil {
		return entry{}, false
	}
	// A tombstone cannot copy itself.
	in.whole = !slices.ContainsFunc(j.flow.WritesTo([]*heap.Root{object.Root}), func(e *timeline.Event) bool { return query.Changed(e)[0].Through(model.Buried) })
	var roots []*heap.Root
	for _, param := range params {
		roots = append(roots, in.flow.Given(param.Pos())...)
	}
	in.aliases = j.calls.AliasesOf(in.flow, roots)
	for _, param := range params {
		in.places = append(in.places, in.objectsIn(param, object)...)
	}
	return in, true
}

func (j judge) newEntry(d *fix.Decl, source ast.Node, root *heap.Root) entry {
	others := j.otherTargets()
	return entry{
		Decl: d, source: source, flow: j.calls.FlowAt(source.Pos()), writes: j.writesTo(j.pass, d, root),
		mixed: slices.Contains(others, heap.Param) || slices.Contains(others, heap.Global), direct: d.IsDirect(root.Origin), whole: areWholeObjects(root.Among),
	}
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
	return []fix.Place{whole.Field(string(at.Path()[0]))}
}

// parameter returns where the parameter that gives a place the object is declared, if no read gives it.
func (in entry) parameter(place fix.Place) token.Pos {
	for _, first := range in.places {
		if fix.Is[*ast.Ident](in.source) && (first == place || in.aliases.Of(in.Names(place), in.flow.Given(first.Var.Pos()))) {
			return first.Var.Pos()
		}
	}
	return token.NoPos
}
