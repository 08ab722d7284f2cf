package query

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A role is what a piece of code may do in a closed scene. Each allows less than the one before.
type role int

const (
	acts      role = iota // the function itself, which makes the requests
	helps                 // its helper, which may change the object
	prepares              // a caller before the call, which may Get the object and read it
	concludes             // a caller after the call, which leaves the object alone
)

// A visit is the way to an instruction of a scene.
type visit struct {
	role    role
	site    ssa.Instruction // of the function itself
	entered []*ssa.Function
}

// walk admits instructions of fn that run once, on one object at most.
func (s *Scene) walk(v visit, fn *ssa.Function, instrs []ssa.Instruction) {
	objects := 0
	for _, param := range fn.Params {
		if isObjectParameter(param) {
			objects++
		}
		s.openIf(objects > 1 || len(*param.Referrers()) > 0 && !isObjectParameter(param) && !isInert(param.Type()) && !isHolder(param),
			"what the caller passes as "+param.Name(), param.Pos())
	}
	s.openIf(hasJump(fn), "the break or goto in the function", fn.Pos())
	v.entered = append(slices.Clip(v.entered), fn)
	layout := ssax.NewLayout(fn)
	for _, instr := range instrs {
		if s.Opening != nil {
			return
		}
		if v.role == acts {
			v.site = instr
		}
		s.openIf(layout.Loop(instr.Block()) != nil, "the loop", PosOf(instr))
		s.openIf(usesGlobalMemory(instr), "the package-level variable", PosOf(instr))
		s.openIf(readsState(instr), "code that sets the variable which is read", PosOf(instr))
		if call, ok := instr.(*ssa.Call); ok {
			s.openIf(!s.admitsCall(v, call), "the call", call.Pos())
		} else {
			s.openIf(!s.admits(v, instr), "the statement", PosOf(instr))
		}
	}
}

// hasJump reports whether control may pass by a statement that an edit inserts.
func hasJump(fn *ssa.Function) bool {
	return fn.Syntax() != nil && slices.ContainsFunc(slices.Collect(ast.Preorder(fn.Syntax())), func(node ast.Node) bool {
		_, isJump := node.(*ast.BranchStmt)
		return isJump
	})
}

// admits lists the instructions other than calls. Closures, goroutines, channels and deferred calls are not among them.
func (s *Scene) admits(v visit, instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.ChangeInterface, *ssa.ChangeType,
		*ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.Extract, *ssa.Jump:
		return true
	case *ssa.Slice: // a bound may lie in spare capacity, which a copy lacks
		return instr.High == nil || !ssax.Is[*types.Slice](instr.X.Type())
	case *ssa.MakeInterface:
		return model.IsObject(instr.X.Type()) || !hasOwnMethods(instr.X.Type())
	case *ssa.If:
		s.Branches = s.Branches || !ssax.TestsError(instr)
		return s.noteReads(v, instr.Cond)
	case *ssa.Convert:
		return s.noteReads(v, instr.X)
	case *ssa.Phi, *ssa.Return:
		return s.noteKept(v, operandsOf(instr)...)
	case *ssa.Lookup:
		return s.noteReads(v, instr.Index)
	case *ssa.FieldAddr:
		return !isHolder(instr.X) || isInert(ssax.FieldOf(instr).Type()) && !slices.ContainsFunc(*instr.Referrers(), isNoLoad)
	case *ssa.UnOp:
		return instr.Op == token.MUL || instr.Op != token.ARROW && s.noteReads(v, instr.X)
	case *ssa.BinOp:
		if ssax.IsZero(instr.Y) && ssax.Is[*types.Map](instr.X.Type()) {
			return true
		}
		if number, ok := instr.Type().Underlying().(*types.Basic); ok && number.Info()&types.IsFloat != 0 {
			return false // the result may be a NaN, which JSON cannot hold
		}
		_, isPart := fieldIn(instr.X)
		isNilTest := isPart && ssax.IsZero(instr.Y) && !model.IsObject(instr.X.Type())
		return (isNilTest || isValue(instr.X.Type())) && s.noteReads(v, instr.X, instr.Y)
	case *ssa.Store:
		return admitsWrite(v, instr.Addr, instr.Val) && s.noteKept(v, instr.Val)
	case *ssa.MapUpdate:
		if field, _ := fieldIn(instr.Map); ssax.Is[*types.Basic](instr.Value.Type()) {
			s.noteEntry(field, instr.Key, instr.Value)
		}
		return admitsWrite(v, instr.Map, instr.Value) && s.noteKept(v, instr.Key, instr.Value)
	}
	return false
}

// hasOwnMethods reports whether a library that gets a t in an interface may run the user's code, as fmt does with a String method.
func hasOwnMethods(t types.Type) bool {
	return slices.ContainsFunc(slices.Collect(types.NewMethodSet(t).Methods()), func(method *types.Selection) bool {
		return method.Obj().Pkg() != nil && !model.IsWellKnown(method.Obj().Pkg().Path()) && !model.IsLog(t)
	})
}

// admitsWrite refuses to have the object kept, or two of its fields share memory.
func admitsWrite(v visit, addr, value ssa.Value) bool {
	to, _ := fieldIn(addr)
	from, _ := fieldIn(value)
	isShared := len(to) > 0 && len(from) > 0 && !isValue(value.Type()) && !slices.Equal(from, to)
	return mayWrite(v, addr) && !pointsToObject(value) && !isShared
}

func pointsToObject(v ssa.Value) bool {
	t := ssax.Unboxed(v).Type()
	return model.IsObject(t) && !ssax.Is[*types.Struct](t)
}

// mayWrite keeps callers to their own variables and to the object's name.
func mayWrite(v visit, addr ssa.Value) bool {
	field, isOfObject := fieldIn(addr)
	for parentOf(addr) != nil && ssax.Loaded(addr) == nil {
		addr = parentOf(addr)
	}
	_, isOwn := addr.(*ssa.Alloc)
	return v.role <= helps || isOwn && (!isOfObject || model.IsName(field))
}

// usesGlobalMemory reports whether an instruction does more with a package-level variable of the user's than to read an inert value.
func usesGlobalMemory(instr ssa.Instruction) bool {
	if v, ok := instr.(ssa.Value); ok && parentOf(v) != nil {
		return false
	}
	return slices.ContainsFunc(operandsOf(instr), func(v ssa.Value) bool {
		global, ok := baseOf(v).(*ssa.Global)
		return ok && !isInert(ssax.Unboxed(v).Type()) && !model.IsWellKnown(global.Pkg.Pkg.Path())
	})
}

// readsState reports whether an instruction takes data from the receiver or from a package-level
// variable of the user's. That may differ in each round, while a client, a logger or an error does not.
func readsState(instr ssa.Instruction) bool {
	v, ok := instr.(ssa.Value)
	if !ok || ssax.Loaded(v) == nil || !isValue(v.Type()) || types.IsInterface(v.Type()) || model.IsLog(v.Type()) {
		return false
	}
	global, isGlobal := baseOf(v).(*ssa.Global)
	return isHolder(baseOf(v)) || isGlobal && !model.IsWellKnown(global.Pkg.Pkg.Path())
}

func isNoLoad(instr ssa.Instruction) bool {
	load, ok := instr.(*ssa.UnOp)
	return !ok || load.Op != token.MUL
}
