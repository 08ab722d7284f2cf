package query

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/model"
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

// hands reports whether fn is an argument of the call.
func (g *CallGraph) hands(call ssa.CallInstruction, fn *ssa.Function) bool {
	return slices.ContainsFunc(call.Common().Args, func(arg ssa.Value) bool {
		return slices.Contains(g.functionsIn(arg, map[ssa.Value]bool{}), fn)
	})
}

// IsOnlyHandler reports whether nothing runs fn but an informer, to which the package hands no other function in the same way.
func (g *CallGraph) IsOnlyHandler(fn *ssa.Function) bool {
	return !slices.ContainsFunc(g.Callers(fn), func(call ssa.CallInstruction) bool {
		for other := range g.runs {
			if other, ok := other.(ssa.CallInstruction); ok && other != call && ssax.Callee(other.Common()) == ssax.Callee(call.Common()) {
				return true
			}
		}
		return !model.RegistersHandler(ssax.Callee(call.Common()))
	})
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

// Find returns the first of the instructions that passes the test, itself or in a function that it may run, or nil.
func (g *CallGraph) Find(instrs []ssa.Instruction, test func(ssa.Instruction) bool) ssa.Instruction {
	seen := map[*ssa.Function]bool{}
	var passes func(ssa.Instruction) bool
	passes = func(instr ssa.Instruction) bool {
		return test(instr) || slices.ContainsFunc(g.runs[instr], func(fn *ssa.Function) bool {
			isNew := !seen[fn]
			seen[fn] = true
			return isNew && slices.ContainsFunc(Body(fn), passes)
		})
	}
	if i := slices.IndexFunc(instrs, passes); i >= 0 {
		return instrs[i]
	}
	return nil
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

// IsInOpenLoop reports whether instr is in a loop other than one over a collection or a count.
func IsInOpenLoop(instr ssa.Instruction) bool {
	layout := ssax.NewLayout(instr.Parent())
	return slices.ContainsFunc(layout.Blocks, func(header *ssa.BasicBlock) bool {
		return layout.InLoop(header, instr.Block()) && !strings.HasPrefix(header.Comment, "range") && !counts(layout, header)
	})
}

// counts reports whether a loop tests a counter that each round adds to.
func counts(layout *ssax.Layout, header *ssa.BasicBlock) bool {
	branch, ok := header.Instrs[len(header.Instrs)-1].(*ssa.If)
	if !ok || layout.InLoop(header, header.Succs[1]) {
		return false
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || test.Op != token.LSS && test.Op != token.LEQ {
		return false
	}
	counter, ok := test.X.(*ssa.Phi)
	if !ok || counter.Block() != header {
		return false
	}
	for i, edge := range counter.Edges {
		if step, ok := edge.(*ssa.BinOp); layout.InLoop(header, header.Preds[i]) && (!ok || step.Op != token.ADD || step.X != counter) {
			return false
		}
	}
	return true
}
