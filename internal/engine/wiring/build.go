package wiring

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A Builder makes the graph of a package, and names the nodes of its values.
type Builder struct {
	Graph
	Funcs map[string]*ssa.Function // those that are used as values, by their items' names

	pkg         *ssa.Package
	isLibrary   func(*types.Package) bool
	isGenerated func(token.Pos) bool
	carriers    map[types.Type]bool
	noted       map[Node]bool // seeds and foreign nodes
	called      map[Node]bool
	chosen      map[Node]bool
}

// Build describes the functions of pkg.
func Build(pkg *ssa.Package, funcs []*ssa.Function, isLibrary func(*types.Package) bool, isGenerated func(token.Pos) bool) *Builder {
	b := &Builder{
		Graph: Graph{Package: pkg.Pkg.Path()}, Funcs: map[string]*ssa.Function{}, pkg: pkg, isLibrary: isLibrary, isGenerated: isGenerated,
		carriers: map[types.Type]bool{}, noted: map[Node]bool{}, called: map[Node]bool{}, chosen: map[Node]bool{},
	}
	for _, fn := range funcs {
		if b.inTest(fn.Pos()) {
			continue
		}
		for instr := range ssax.Instructions[ssa.Instruction](fn) {
			if fn.Synthetic == "" || !b.inTest(instr.Pos()) {
				b.describe(instr)
			}
		}
	}
	for _, name := range pkg.Pkg.Scope().Names() {
		if declared, ok := pkg.Pkg.Scope().Lookup(name).(*types.TypeName); ok && !declared.IsAlias() && !b.inTest(declared.Pos()) {
			b.describePromotions(declared.Type())
		}
	}
	return b
}

// IsCalled reports whether the package calls fn by name, and waits for it.
func (b *Builder) IsCalled(fn *ssa.Function) bool { return b.called[OfFunc(fn)] }

// IsChosen reports whether the package stores a parameter in one of the nodes, so that each caller chooses what it holds.
func (b *Builder) IsChosen(nodes []Node) bool {
	return slices.ContainsFunc(nodes, func(n Node) bool { return b.chosen[n] })
}

// Keep adds a place at which a holder leads to a cached object, unless the holder has enough of them.
func (b *Builder) Keep(kept Kept) {
	others := slices.DeleteFunc(slices.Clone(b.Kept), func(other Kept) bool { return other.Holder != kept.Holder || other.By != kept.By })
	if len(others) < bound.KeptPlaces && !slices.ContainsFunc(others, func(other Kept) bool { return slices.Equal(other.Path, kept.Path) }) {
		b.Kept = append(b.Kept, kept)
	}
}

func (b *Builder) inTest(pos token.Pos) bool { return trace.PositionOf(b.pkg.Prog.Fset, pos).InTest() }

// foreign returns a node that the code of pkg fills.
func (b *Builder) foreign(node Node, pkg *types.Package) Node {
	if pkg != nil && b.isLibrary(pkg) {
		return Unseen
	}
	if pkg != nil && pkg != b.pkg.Pkg && !b.noted[node] {
		b.noted[node] = true
		b.Foreign = append(b.Foreign, Foreign{node, pkg.Path()})
	}
	return node
}

func (b *Builder) flow(from []Node, to ...Node) {
	for _, target := range to {
		for _, source := range from {
			if source != target && target != Unseen {
				b.Flows = append(b.Flows, Flow{source, target})
			}
		}
	}
}

// put describes storing v at an address, or in a collection.
func (b *Builder) put(v, place ssa.Value, user ssa.Instruction) {
	if to := slices.DeleteFunc(b.origins(place, user), func(n Node) bool { return n == Unseen }); len(to) > 0 {
		b.flow(b.origins(v, user), to...)
		if _, isGiven := ssax.Given(ssax.Unboxed(v)); isGiven {
			b.chosen[to[0]] = true
		}
	}
}

func (b *Builder) describe(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Store:
		b.put(instr.Val, instr.Addr, instr)
		if settings := b.copySettings(instr); settings != nil {
			b.flow(settings, b.origins(instr.Addr.(*ssa.FieldAddr).X, instr)...)
		}
	case *ssa.MapUpdate:
		b.put(instr.Value, instr.Map, instr)
		if model.IsCacheOptions(instr.Map.Type()) || model.IsCacheOptions(instr.Value.Type()) {
			b.flow(b.copySettingsOfKind(instr), b.origins(instr.Map, instr)...)
		}
	case *ssa.Send:
		b.put(instr.X, instr.Chan, instr)
	case *ssa.MakeInterface:
		if declared := ssax.TypeName(instr.X.Type()); declared != nil && !b.isLibrary(declared.Pkg()) {
			b.flow(b.origins(instr.X, instr), OfType(instr.X.Type()))
		}
	case *ssa.Return:
		for i, result := range instr.Results {
			if from := b.origins(result, instr); from != nil {
				b.flow(from, OfFunc(instr.Parent()).result(i))
			}
		}
	case ssa.CallInstruction:
		b.describeCall(instr)
	}
}

func (b *Builder) describeCall(instr ssa.CallInstruction) {
	common := instr.Common()
	switch callee := common.Value.(type) {
	case *ssa.Builtin:
	case *ssa.Function:
		if pkg := ssax.PackageOf(callee); pkg != nil && b.isLibrary(pkg) {
			return
		}
		if _, isGoroutine := instr.(*ssa.Go); !isGoroutine && !b.called[OfFunc(callee)] {
			b.called[OfFunc(callee)] = true
			if callee.Signature.Recv() != nil {
				b.Called = append(b.Called, OfFunc(callee))
			}
		}
		for i, arg := range common.Args {
			if from := b.origins(arg, instr); from != nil {
				b.flow(from, paramNode(callee, i))
			}
		}
	default:
		if !b.passesItems(common.Signature()) {
			return
		}
		call := Call{Callee: b.origins(callee, instr)}
		if common.IsInvoke() {
			call.Method = common.Method.Name()
		}
		if value := instr.Value(); value != nil {
			call.Site, call.Results = local(value), common.Signature().Results().Len()
		}
		for _, arg := range common.Args {
			call.Args = append(call.Args, b.origins(arg, instr))
		}
		if call.Callee == nil {
			call.Callee = []Node{Unseen}
		}
		b.Calls = append(b.Calls, call)
	}
}

func (b *Builder) passesItems(signature *types.Signature) bool {
	return model.Mentions(signature, b.carries)
}

// describePromotions makes each method that a struct has from an embedded field a call of that field's.
func (b *Builder) describePromotions(t types.Type) {
	if !ssax.Is[*types.Struct](t) || model.IsObject(t) {
		return
	}
	for selection := range b.pkg.Prog.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		if len(selection.Index()) == 1 || !b.passesItems(method.Signature()) {
			continue
		}
		field, promoted := ssax.StructField(t, selection.Index()[0]), OfType(t).member(method.Name())
		call := Call{Callee: []Node{OfField(t, field.Name())}, Method: method.Name(), Site: promoted, Results: method.Signature().Results().Len()}
		if declared := ssax.TypeName(field.Type()); !types.IsInterface(field.Type()) && declared != nil {
			item := Item{Kind: Type, Package: declared.Pkg().Path(), Name: declared.Name(), Node: OfType(field.Type())}
			call.Callee = []Node{b.seed(item, field.Pos())}
		}
		for i := range method.Signature().Params().Len() {
			call.Args = append(call.Args, []Node{promoted.param(i)})
		}
		b.Calls = append(b.Calls, call)
	}
}
