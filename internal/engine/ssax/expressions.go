package ssax

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Expressions returns the value of each expression of fn, and for the target of an assignment
// the value that it is given. The twin is fn's package once more, built in debug mode,
// which would slow down the analysis of all the functions that nobody asks this of.
func Expressions(fn *ssa.Function, twin *ssa.Package) map[ast.Expr]ssa.Value {
	annotated := twinOf(fn, twin)
	own, others := definitions(fn), definitions(annotated)
	if !slices.EqualFunc(own, others, func(a, b ssa.Value) bool { return a.Pos() == b.Pos() }) {
		return nil
	}
	counterparts := map[ssa.Value]ssa.Value{}
	for i, other := range others {
		counterparts[other] = own[i]
	}
	for phi := range Instructions[*ssa.Phi](annotated) {
		for _, candidate := range Phis(fn.Blocks[min(phi.Block().Index, len(fn.Blocks)-1)]) {
			if candidate.Pos() == phi.Pos() && candidate.Comment == phi.Comment {
				counterparts[phi] = candidate
			}
		}
	}
	values := map[ast.Expr]ssa.Value{}
	for ref := range Instructions[*ssa.DebugRef](annotated) {
		if value := counterparts[ref.X]; value != nil {
			values[ref.Expr] = value
		}
	}
	return values
}

func twinOf(fn *ssa.Function, twin *ssa.Package) *ssa.Function {
	if outer := fn.Parent(); outer != nil {
		return twinOf(outer, twin).AnonFuncs[slices.Index(outer.AnonFuncs, fn)]
	}
	if object, ok := fn.Object().(*types.Func); ok {
		return twin.Prog.FuncValue(object)
	}
	return twin.Func(fn.Name())
}

// definitions leaves out the phis, of which debug mode keeps some unused ones.
func definitions(fn *ssa.Function) []ssa.Value {
	var values []ssa.Value
	for _, param := range fn.Params {
		values = append(values, param)
	}
	for _, captured := range fn.FreeVars {
		values = append(values, captured)
	}
	for instr := range Instructions[ssa.Instruction](fn) {
		_, isPhi := instr.(*ssa.Phi)
		if value, ok := instr.(ssa.Value); ok && !isPhi {
			values = append(values, value)
		}
	}
	return values
}
