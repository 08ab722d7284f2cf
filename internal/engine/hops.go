package engine

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
)

// hops turns instructions into the hops of a trace.
type hops struct {
	pass *analysis.Pass
	// starts leads from where SSA puts an instruction, at a parenthesis or a
	// selector, to where a reader sees its expression begin.
	starts  map[token.Pos]token.Pos
	scanned map[ast.Node]bool
}

func newHops(pass *analysis.Pass) *hops {
	return &hops{pass, map[token.Pos]token.Pos{}, map[ast.Node]bool{}}
}

func (h *hops) inTest(pos token.Pos) bool {
	return trace.PositionOf(h.pass.Fset, pos).InTest()
}

// of returns nil inside the wrappers that SSA makes up.
func (h *hops) of(fn *ssa.Function, instr ssa.Instruction) *trace.Chain {
	if fn.Syntax() == nil && fn.Name() != "init" {
		return nil
	}
	h.scan(fn.Syntax())
	hop := &trace.Hop{Function: nameOf(fn)}
	pos := positionOf(instr)
	if call, ok := instr.(ssa.CallInstruction); ok {
		hop.Callee = calleeName(call.Common())
	}
	if start, ok := h.starts[pos]; ok {
		pos = start
	}
	for _, fallback := range []token.Pos{fn.Pos(), h.pass.Files[0].Package} {
		if !pos.IsValid() {
			pos = fallback
		}
	}
	hop.Position = trace.PositionOf(h.pass.Fset, pos)
	return &trace.Chain{Hop: hop}
}

// positionOf gives an implicit conversion the position of what it is for.
func positionOf(instr ssa.Instruction) token.Pos {
	switch instr := instr.(type) {
	case nil:
		return token.NoPos
	case ssa.CallInstruction:
		return instr.Common().Pos()
	case *ssa.ChangeType:
		if users := ssax.Users[ssa.Instruction](instr); !instr.Pos().IsValid() && len(users) > 0 {
			return positionOf(users[0])
		}
	}
	return instr.Pos()
}

func (h *hops) scan(syntax ast.Node) {
	if syntax == nil || h.scanned[syntax] {
		return
	}
	h.scanned[syntax] = true
	ast.Inspect(syntax, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return node == syntax
		case *ast.CallExpr:
			h.starts[node.Lparen] = node.Pos()
		case *ast.SelectorExpr:
			h.starts[node.Sel.Pos()] = node.Pos()
		case *ast.BinaryExpr:
			h.starts[node.OpPos] = node.Pos()
		case *ast.IndexExpr:
			h.starts[node.Lbrack] = node.Pos()
		}
		return true
	})
}

func nameOf(fn *ssa.Function) string {
	if fn.Parent() == nil {
		return fn.Name()
	}
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return trace.InClosure + fn.Name()
}

// calleeName spells an interface's method with its type, as in PodLister.Get, and
// a function of the standard library with its package.
func calleeName(call *ssa.CallCommon) string {
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		return builtin.Name()
	}
	fn := ssax.Callee(call)
	if fn == nil {
		return ""
	}
	if named, ok := types.Unalias(call.Value.Type()).(*types.Named); ok && call.IsInvoke() {
		return named.Obj().Name() + "." + fn.Name()
	}
	if _, listed := model.Listed(fn); listed && fn.Signature().Recv() == nil && model.IsStandard(fn.Pkg().Path()) {
		return fn.Pkg().Name() + "." + fn.Name()
	}
	return fn.Name()
}
