package engine

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/bound"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// An arm is a block of an if, or a case of a switch. SSA does not tell one from
// the code after an early return, so arms come from the syntax.
type arm struct {
	body      ast.Node
	statement token.Pos // where the if or the switch begins
}

// arms lists the positions from which the innermost arm is another.
type arms []boundary

type boundary struct {
	from token.Pos
	arm  arm // zero outside all branches
}

func armsOf(function ast.Node) arms {
	if function == nil {
		return nil
	}
	var all arms
	var visit func(ast.Node, arm)
	visit = func(root ast.Node, outer arm) {
		all = append(all, boundary{root.Pos(), outer})
		ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
			statement := branchOf(node, stack)
			if statement == nil {
				return true
			}
			visit(node, arm{node, statement.Pos()})
			all = append(all, boundary{node.End(), outer})
			return false
		})
	}
	visit(function, arm{})
	return all
}

// branchOf returns the statement that node is an arm of, or nil.
func branchOf(node ast.Node, stack []ast.Node) ast.Node {
	if _, isCase := node.(*ast.CaseClause); isCase && len(stack) > 1 {
		return stack[len(stack)-2]
	}
	if _, isBlock := node.(*ast.BlockStmt); isBlock && len(stack) > 0 {
		if statement, ok := stack[len(stack)-1].(*ast.IfStmt); ok {
			return statement
		}
	}
	return nil
}

// around returns the innermost arm that holds pos.
func (a arms) around(pos token.Pos) arm {
	if next := sort.Search(len(a), func(i int) bool { return a[i].from > pos }); next > 0 {
		return a[next-1].arm
	}
	return arm{}
}

// isBeside reports whether the arm holds the save, and is chosen by a look at the
// saved object. The conditions are those that decide on the save, nearest first.
func (fn *Function) isBeside(a arm, save *timeline.Event, conditions []ssa.Value) bool {
	if a.body == nil || save.Site.Pos() < a.body.Pos() || a.body.End() <= save.Site.Pos() {
		return false
	}
	begin := a.body.Pos()
	if clause, ok := a.body.(*ast.CaseClause); ok {
		begin = clause.Colon
	}
	isNearest := true // a variable that the statement tests is defined above it
	for _, condition := range conditions {
		if condition.Pos() >= begin {
			continue
		}
		if (isNearest || condition.Pos() >= a.statement) && fn.looksAt(condition, &save.Subject, isState, bound.ConditionDepth) {
			return true
		}
		isNearest = false
	}
	return false
}

// isTestedFirst reports whether the write and the save both depend on a test of the very field that is written.
func (fn *Function) isTestedFirst(write *timeline.Event, field access.Field, save *timeline.Event, conditions []ssa.Value) bool {
	return field.IsSpec() && slices.ContainsFunc(conditions, func(condition ssa.Value) bool {
		test, ok := condition.(ssa.Instruction)
		return ok && test.Block() != write.Site.Block() && test.Block().Dominates(write.Site.Block()) &&
			fn.looksAt(condition, &save.Subject, func(read access.Field) bool { return slices.Equal(read, field) }, bound.ConditionDepth)
	})
}

// isState leaves out the deletion timestamp and the finalizers, which tell the phases of every reconcile apart.
func isState(field access.Field) bool { return !field.IsLifecycle() }

// looksAt reports whether v is computed from a field of the object that wanted accepts.
func (fn *Function) looksAt(v ssa.Value, object *timeline.Operand, wanted func(access.Field) bool, depth int) bool {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		if fields := fn.fieldsAt(load.X, object); fields != nil {
			return slices.ContainsFunc(fields, wanted)
		}
	}
	if fields := fn.fieldsAt(v, object); fields != nil {
		return slices.ContainsFunc(fields, wanted)
	}
	instr, ok := v.(ssa.Instruction)
	if !ok || depth == 0 {
		return false
	}
	if call, ok := v.(*ssa.Call); ok && ssax.Callee(call.Common()) != nil && model.ReadsLifecycle(ssax.Callee(call.Common())) {
		return false
	}
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
		return *operand != nil && fn.looksAt(*operand, object, wanted, depth-1)
	})
}

// fieldsAt returns the fields of the object, or of an earlier reply, that v may refer to.
func (fn *Function) fieldsAt(v ssa.Value, object *timeline.Operand) (fields []access.Field) {
	targets := fn.Values[v].Targets()
	if ssax.Is[*types.Struct](v.Type()) {
		targets = fn.Values[v].At(access.Addr).Targets() // what it was copied from
	}
	for _, target := range targets {
		if field, ok := object.FieldOf(target); ok {
			fields = append(fields, field)
		} else if target.Root.Kind == heap.Reply && target.Depth() > 0 {
			fields = append(fields, access.FieldOf(target.Path()[1:]))
		}
	}
	return fields
}
