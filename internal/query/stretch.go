package query

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
)

// A Stretch is the code of a function between two places in its source.
type Stretch struct {
	flow     *Flow
	from, to token.Pos
	instrs   []ssa.Instruction // in the order of the layout
}

// Stretch reports false unless both places are in the function's own body, outside its closures.
func (f *Flow) Stretch(from, to token.Pos) (Stretch, bool) {
	s := Stretch{flow: f, from: from, to: to}
	for _, block := range f.Layout.Blocks {
		for _, instr := range block.Instrs {
			if _, isPhi := instr.(*ssa.Phi); !isPhi && s.holds(instr) {
				s.instrs = append(s.instrs, instr)
			}
		}
	}
	return s, f.owns(from) && f.owns(to-1)
}

func (f *Flow) owns(pos token.Pos) bool {
	holds := func(fn *ssa.Function) bool {
		syntax := fn.Syntax()
		if loop, ok := syntax.(*ast.RangeStmt); ok {
			syntax = loop.Body
		}
		return syntax != nil && syntax.Pos() <= pos && pos < syntax.End()
	}
	return holds(f.SSA) && !slices.ContainsFunc(f.SSA.AnonFuncs, holds)
}

func (s Stretch) holds(instr ssa.Instruction) bool {
	return s.from <= instr.Pos() && instr.Pos() < s.to
}

// Has reports whether a statement of the stretch causes the event.
func (s Stretch) Has(e *timeline.Event) bool { return s.holds(e.Site) }

// Touching returns the writes, the reads or the escapes of an operand's memory in the stretch.
func (s Stretch) Touching(operand *timeline.Operand, kind timeline.Kind) []Change {
	return slices.DeleteFunc(slices.Clone(s.flow.Touching(operand, kind)), func(c Change) bool { return !s.Has(c.Event) })
}

// Handles reports whether the stretch has any reference into the storage of an object.
func (s Stretch) Handles(object *heap.Loc) bool {
	return slices.ContainsFunc(s.instrs, func(instr ssa.Instruction) bool { return s.flow.isGiven(instr, object.Root) })
}

// WritesBeside reports whether the stretch writes to memory of the caller's, or
// of the package's, that is not the operand's. That may redirect a pointer to it.
func (s Stretch) WritesBeside(operand *timeline.Operand) bool {
	return slices.ContainsFunc(s.flow.Events, func(e *timeline.Event) bool {
		if e.Kind != timeline.Write || !s.Has(e) {
			return false
		}
		_, isOwn := operand.FieldOf(e.At)
		return !isOwn && (e.At.Root.Kind == heap.Param || e.At.Root.Kind == heap.Global)
	})
}

// LosesSight reports whether the operand escapes in the stretch, or the analysis reaches a bound there.
func (s Stretch) LosesSight(operand *timeline.Operand) bool {
	if len(s.Touching(operand, timeline.Escape)) > 0 {
		return true
	}
	fset := s.flow.SSA.Prog.Fset
	first, last := fset.PositionFor(s.from, false).Line, fset.PositionFor(s.to, false).Line
	for _, widening := range s.flow.Widenings {
		if first <= widening.At.Line && widening.At.Line <= last {
			return true
		}
	}
	return false
}

// MayYield reports whether other code may get to run in the stretch, and so change
// what it can reach: the stretch or a callee takes or gives up a lock, uses a channel,
// or calls what is not in sight. The calls that cause one of the known events do not count.
func (s Stretch) MayYield(known ...*timeline.Event) bool {
	instrs := slices.DeleteFunc(slices.Clone(s.instrs), func(instr ssa.Instruction) bool {
		return slices.ContainsFunc(known, func(e *timeline.Event) bool { return e.Site == instr && e.Inherited.Call == 0 })
	})
	return reaches(instrs, map[*ssa.Function]bool{}, yields)
}

// Encodes reports whether the stretch or a callee puts an API object in an empty interface, as
// encoders and printers take it. What they read of it leaves no event.
func (s Stretch) Encodes() bool {
	return reaches(s.instrs, map[*ssa.Function]bool{}, func(instr ssa.Instruction) bool {
		v, ok := instr.(ssa.Value)
		if !ok || ssax.Unboxed(v) == v {
			return false
		}
		iface, isBoxed := v.Type().Underlying().(*types.Interface)
		boxed := ssax.Unboxed(v).Type()
		return isBoxed && iface.Empty() && (model.IsTypedObject(ssax.Indirect(boxed)) || model.IsObjectInterface(boxed))
	})
}

func yields(instr ssa.Instruction) bool {
	switch instr := instr.(type) {
	case *ssa.Go, *ssa.Send, *ssa.Select:
		return true
	case *ssa.UnOp:
		return instr.Op == token.ARROW
	case ssa.CallInstruction:
		call := instr.Common()
		if _, isBuiltin := call.Value.(*ssa.Builtin); isBuiltin || bodyOf(call.Value) != nil {
			return false
		}
		callee := ssax.Callee(call)
		if isLibraryCall(call) {
			return model.Synchronises(callee)
		}
		// A function of another package can only lock what it is given, short of a global.
		return callee == nil || call.IsInvoke() || slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return !isPlainData(arg.Type()) })
	}
	return false
}

// isLibraryCall reports whether the model speaks for what is called.
func isLibraryCall(call *ssa.CallCommon) bool {
	callee := ssax.Callee(call)
	return callee != nil && bodyOf(call.Value) == nil && (callee.Pkg() == nil || model.IsLogger(callee) || model.IsWellKnown(callee.Pkg().Path()))
}

// isPlainData reports whether t is a context, a library's interface, or what an API type is made of.
func isPlainData(t types.Type) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok && types.IsInterface(t) {
		return named.Obj().Pkg() == nil || model.IsContext(t) || model.IsWellKnown(named.Obj().Pkg().Path()) && !model.IsStandard(named.Obj().Pkg().Path())
	}
	switch under := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Struct:
		copier, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopy")
		return copier != nil
	case *types.Pointer, *types.Slice, *types.Map:
		element := under.(interface{ Elem() types.Type }).Elem()
		return !types.Identical(element, t) && isPlainData(element)
	}
	return false
}

// bodyOf returns the function that v is, or is a closure of, if it is declared in the package.
func bodyOf(v ssa.Value) *ssa.Function {
	if closure, ok := v.(*ssa.MakeClosure); ok {
		v = closure.Fn
	}
	fn, ok := v.(*ssa.Function)
	if ok && fn.Origin() != nil {
		fn = fn.Origin()
	}
	if !ok || len(fn.Blocks) == 0 {
		return nil
	}
	return fn
}

// reaches reports whether test accepts one of the instructions, or one in a function of the package that they name.
func reaches(instrs []ssa.Instruction, seen map[*ssa.Function]bool, test func(ssa.Instruction) bool) bool {
	return slices.ContainsFunc(instrs, func(instr ssa.Instruction) bool {
		return test(instr) || slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
			fn := bodyOf(*operand)
			if fn == nil || seen[fn] {
				return false
			}
			seen[fn] = true
			return reaches(slices.Collect(ssax.Instructions[ssa.Instruction](fn)), seen, test)
		})
	})
}

// ToleratesNil reports whether the stretch can be entered and left again without the
// function's own code following the pointer to the object, before it or in it.
func (s Stretch) ToleratesNil(object *heap.Loc) bool {
	if len(s.instrs) == 0 || object == object.Root.Object() && object.Root.Kind == heap.Alloc {
		return false
	}
	start, follows := s.instrs[0], func(instr ssa.Instruction) bool { return s.flow.dereferences(instr, object) }
	for block := start.Block().Idom(); block != nil; block = block.Idom() {
		if slices.ContainsFunc(block.Instrs, follows) {
			return false
		}
	}
	seen := map[*ssa.BasicBlock]bool{}
	var leaves func(*ssa.BasicBlock) bool
	leaves = func(block *ssa.BasicBlock) bool {
		if seen[block] {
			return false
		}
		seen[block] = true
		return !slices.ContainsFunc(block.Instrs, follows) && (len(block.Succs) == 0 || slices.ContainsFunc(block.Succs, leaves))
	}
	return leaves(start.Block())
}

// dereferences reports whether instr panics if the pointer to the object is nil.
func (f *Flow) dereferences(instr ssa.Instruction, object *heap.Loc) bool {
	isObject := func(v ssa.Value) bool { return slices.Equal(f.Values[v].Targets(), []*heap.Loc{object}) }
	switch instr := instr.(type) {
	case *ssa.FieldAddr:
		return isObject(instr.X)
	case *ssa.UnOp:
		return instr.Op == token.MUL && isObject(instr.X)
	case *ssa.Call:
		return instr.Call.IsInvoke() && isObject(instr.Call.Value) || slices.ContainsFunc(f.Events, func(e *timeline.Event) bool {
			return e.Site == instr && e.Inherited.Call == 0 &&
				(e.Kind == timeline.Request && e.Subject.Object() == object || e.Kind == timeline.Write && e.Manner.Visible() && e.At.Within(object))
		})
	}
	return false
}
