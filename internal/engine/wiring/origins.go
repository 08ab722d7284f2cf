package wiring

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// carries reports whether values of type t can hold an item. API objects and
// values of type any are too many to tell apart, and are left to the interpreter.
func (b *Builder) carries(t types.Type) bool {
	carries, ok := b.carriers[t]
	if ok {
		return carries
	}
	b.carriers[t] = false // ends a recursive type
	switch under := t.Underlying().(type) {
	case *types.Signature:
		carries = true
	case *types.Interface:
		_, isParam := types.Unalias(t).(*types.TypeParam)
		carries = !under.Empty() && !isParam && !ssax.IsError(t) && !model.IsContext(t) && !model.IsObjectInterface(t)
	case interface{ Elem() types.Type }:
		carries = b.carries(under.Elem())
	}
	b.carriers[t] = carries || model.IsCacheOptions(t)
	return b.carriers[t]
}

// Origins returns the nodes whose items v may hold, in order. An address has the
// nodes of what it points to.
func (b *Builder) Origins(v ssa.Value) []Node { return b.origins(v, nil) }

// origins takes the instruction that uses v, as the place of the seeds that have none of their own.
func (b *Builder) origins(v ssa.Value, user ssa.Instruction) []Node {
	if !b.carries(v.Type()) {
		return nil
	}
	w := walk{Builder: b, user: user}
	w.visit(v)
	slices.Sort(w.found)
	return slices.Compact(w.found)
}

// A walk goes back from a value, within its function and those around it.
type walk struct {
	*Builder
	user  ssa.Instruction
	seen  []*ssa.Phi
	found []Node
}

func (w *walk) add(nodes ...Node) { w.found = append(w.found, nodes...) }

// from goes on to an operand, which may be of a type that the graph does not follow.
func (w *walk) from(operand ssa.Value) {
	if w.carries(operand.Type()) {
		w.visit(operand)
	} else {
		w.add(Unseen)
	}
}

func (w *walk) visit(v ssa.Value) {
	switch v := v.(type) {
	case *ssa.Const:
	case *ssa.Function:
		w.add(w.seedFunc(v, nil, w.user))
	case *ssa.MakeClosure:
		w.add(w.seedFunc(v.Fn.(*ssa.Function), v.Bindings, w.user))
	case *ssa.MakeInterface:
		w.add(w.seedType(v, w.user)...)
	case *ssa.Parameter:
		w.add(paramNode(v.Parent(), slices.Index(v.Parent().Params, v)))
	case *ssa.FreeVar:
		w.visitCaptured(v)
	case *ssa.Global:
		w.add(w.foreign(Global(v.String()), v.Pkg.Pkg))
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		w.add(local(v))
	case *ssa.FieldAddr:
		w.visitField(v.X, ssax.FieldOf(v))
	case *ssa.Field:
		w.visitField(v.X, ssax.StructField(v.X.Type(), v.Field))
	case *ssa.Phi:
		if !slices.Contains(w.seen, v) {
			w.seen = append(w.seen, v)
			for _, edge := range v.Edges {
				w.visit(edge)
			}
		}
	case *ssa.Call:
		w.visitResult(v, 0)
	case *ssa.Extract:
		if call, ok := v.Tuple.(*ssa.Call); ok {
			w.visitResult(call, v.Index)
		} else {
			w.visit(v.Tuple)
		}
	case *ssa.Next:
		w.visit(v.Iter)
	case *ssa.UnOp, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Slice, *ssa.Range, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.TypeAssert:
		w.from(*v.(ssa.Instruction).Operands(nil)[0])
	default:
		w.add(Unseen)
	}
}

func (w *walk) visitCaptured(captured *ssa.FreeVar) {
	if binding := ssax.Binding(captured); binding != nil {
		w.visit(binding)
	} else {
		w.add(Unseen)
	}
}

// visitField takes the options of a cache as one value, so that each manager keeps its own.
func (w *walk) visitField(owner ssa.Value, field *types.Var) {
	switch {
	case model.IsCacheOptions(owner.Type()):
		w.visit(owner)
	case w.carries(field.Origin().Type()):
		w.add(w.foreign(OfField(owner.Type(), field.Name()), field.Pkg()))
	default:
		w.add(Unseen)
	}
}

func (w *walk) visitResult(call *ssa.Call, i int) {
	callee, _ := call.Call.Value.(*ssa.Function)
	_, isBuiltin := call.Call.Value.(*ssa.Builtin)
	switch named := ssax.Named(call.Common()); {
	case isBuiltin, named != nil && model.PassesOnItsArguments(named):
		w.visitOperands(call)
	case named != nil && model.PassesOnCache(named):
		w.add(Unseen)
		w.visitOperands(call)
	case named != nil && model.MakesDirectClient(named):
		w.add(Unseen, w.seed(Item{Kind: Direct}, call.Pos()))
	case callee == nil:
		w.add(local(call).result(i))
	case w.carries(ssax.Origin(callee).Signature.Results().At(i).Type()):
		w.add(w.foreign(OfFunc(callee).result(i), ssax.PackageOf(callee)))
	default:
		w.add(Unseen)
	}
}

func (w *walk) visitOperands(call *ssa.Call) {
	for _, operand := range ssax.Operands(call.Common()) {
		if w.carries(operand.Type()) {
			w.visit(operand)
		}
	}
}

// paramNode counts the receiver. That stands for all values of its type, which
// matters if they are functions or lists.
func paramNode(fn *ssa.Function, i int) Node {
	switch receiver := fn.Signature.Recv(); {
	case receiver == nil:
		return OfFunc(fn).param(i)
	case i == 0:
		return OfType(receiver.Type())
	}
	return OfFunc(fn).param(i - 1)
}

// local returns the node of what an instruction makes.
func local(v ssa.Value) Node {
	if v.Pos() != token.NoPos && v.Parent().Synthetic != "" {
		// The values of a package's initialiser are numbered across its files, tests included.
		at := v.Parent().Prog.Fset.PositionFor(v.Pos(), false)
		return OfFunc(v.Parent()).sub(at.Filename, at.Offset)
	}
	return OfFunc(v.Parent()).sub(v.Name(), 0)
}
