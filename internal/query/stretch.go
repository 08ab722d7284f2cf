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
