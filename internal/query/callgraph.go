package query

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// A CallGraph says who may run whom in one package, outside its tests.
type CallGraph struct {
	*engine.Package
	runs  map[ssa.Instruction][]*ssa.Function
	runBy map[*ssa.Function][]ssa.CallInstruction
}

// NewCallGraph returns the graph of a package. A call is taken to run the functions
// that it is given too, and a closure to run where it is made.
func NewCallGraph(pkg *engine.Package) *CallGraph {
	g := &CallGraph{pkg, map[ssa.Instruction][]*ssa.Function{}, map[*ssa.Function][]ssa.CallInstruction{}}
	for _, fn := range pkg.Sources() {
		for closure := range ssax.Instructions[*ssa.MakeClosure](fn) {
			g.runs[closure] = g.functionsIn(closure, map[ssa.Value]bool{})
		}
		for call := range ssax.Instructions[ssa.CallInstruction](fn) {
			g.runs[call] = pkg.Targets(call.Common())
			for _, operand := range append([]ssa.Value{call.Common().Value}, call.Common().Args...) {
				g.runs[call] = append(g.runs[call], g.functionsIn(operand, map[ssa.Value]bool{})...)
			}
			for _, target := range g.runs[call] {
				if !slices.Contains(g.runBy[target], call) {
					g.runBy[target] = append(g.runBy[target], call)
				}
			}
		}
	}
	return g
}

// functionsIn follows a function value back through variables and conversions.
func (g *CallGraph) functionsIn(v ssa.Value, seen map[ssa.Value]bool) []*ssa.Function {
	if seen[v] {
		return nil
	}
	seen[v] = true
	var sources []ssa.Value
	switch v := v.(type) {
	case *ssa.Function:
		if fn := g.Declared(v); fn != nil {
			return []*ssa.Function{fn}
		}
	case *ssa.MakeClosure:
		sources = []ssa.Value{v.Fn}
	case *ssa.ChangeType:
		sources = []ssa.Value{v.X}
	case *ssa.Phi:
		sources = v.Edges
	case *ssa.UnOp:
		if v.Op == token.MUL {
			sources = storedIn(v.X)
		}
	}
	var functions []*ssa.Function
	for _, source := range sources {
		functions = append(functions, g.functionsIn(source, seen)...)
	}
	return functions
}

// storedIn returns what the function that declares a variable assigns to it.
func storedIn(variable ssa.Value) []ssa.Value {
	var values []ssa.Value
	switch variable := variable.(type) {
	case *ssa.Alloc:
		for _, store := range ssax.Stores(variable) {
			values = append(values, store.Val)
		}
	case *ssa.FreeVar:
		return storedIn(ssax.Binding(variable))
	}
	return values
}

// Callers returns the calls that may run fn.
func (g *CallGraph) Callers(fn *ssa.Function) []ssa.CallInstruction { return g.runBy[fn] }

// RunBy returns the functions that the instructions may run, however indirectly.
func (g *CallGraph) RunBy(instrs []ssa.Instruction) map[*ssa.Function]bool {
	run := map[*ssa.Function]bool{}
	for queue := slices.Clone(instrs); len(queue) > 0; queue = queue[1:] {
		for _, fn := range g.runs[queue[0]] {
			if !run[fn] {
				run[fn], queue = true, append(queue, Body(fn)...)
			}
		}
	}
	return run
}

// FlowAt returns the flow of the innermost function around pos, or nil if that was skipped.
func (g *CallGraph) FlowAt(pos token.Pos) *Flow {
	around := g.Around(pos)
	if len(around) == 0 {
		return nil
	}
	inner := around[len(around)-1]
	if slices.ContainsFunc(inner.SSA.AnonFuncs, func(fn *ssa.Function) bool { return fn.Syntax().Pos() <= pos && pos < fn.Syntax().End() }) {
		return nil
	}
	return New(inner)
}

// Body returns the instructions of fn.
func Body(fn *ssa.Function) []ssa.Instruction {
	return slices.Collect(ssax.Instructions[ssa.Instruction](fn))
}

// Afterwards returns what may run after instr in its function: later rounds of
// a loop too, and the deferred calls and goroutines that began earlier.
func Afterwards(instr ssa.Instruction) []ssa.Instruction {
	start := instr.Block()
	later := slices.Clone(start.Instrs[slices.Index(start.Instrs, instr)+1:])
	seen := map[*ssa.BasicBlock]bool{}
	for queue := slices.Clone(start.Succs); len(queue) > 0; queue = queue[1:] {
		if block := queue[0]; !seen[block] {
			seen[block] = true
			later, queue = append(later, block.Instrs...), append(queue, block.Succs...)
		}
	}
	for call := range ssax.Instructions[ssa.CallInstruction](instr.Parent()) {
		if call.Value() == nil && call != instr {
			later = append(later, call)
		}
	}
	return later
}
