package query

import (
	"go/token"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
)

// Arguments returns what each argument of the function's call at an opening parenthesis
// may refer to, without the receiver, or nil if the call is not in its own body.
func (f *Flow) Arguments(lparen token.Pos) []*heap.Value {
	for call := range ssax.Instructions[*ssa.Call](f.SSA) {
		if call.Pos() != lparen {
			continue
		}
		var values []*heap.Value
		for _, arg := range call.Call.Args[len(call.Call.Args)-call.Call.Signature().Params().Len():] {
			values = append(values, f.Values[arg])
		}
		return values
	}
	return nil
}

func rootsOf(v *heap.Value) []*heap.Root { return timeline.Operand{Content: v}.Roots() }

func operandsOf(instr ssa.Instruction) []ssa.Value {
	var values []ssa.Value
	for _, operand := range instr.Operands(nil) {
		if *operand != nil {
			values = append(values, *operand)
		}
	}
	return values
}
