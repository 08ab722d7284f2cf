package query

import (
	"go/ast"
	"go/token"
	"sort"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
)

// maxConditions is how many branches back the reason for a statement is looked for.
const maxConditions = 32

// controlling returns the conditions of the nearest branches on the way to block,
// those of loops and error checks excepted.
func controlling(block *ssa.BasicBlock) []ssa.Value {
	var conditions []ssa.Value
	for ; block != nil && len(conditions) < maxConditions; block = block.Idom() {
		for _, pred := range block.Preds {
			branch, ok := pred.Instrs[len(pred.Instrs)-1].(*ssa.If)
			if ok && !strings.HasSuffix(pred.Comment, ".loop") && (len(block.Preds) == 1 || block.Comment == "if.then") && !checksError(branch.Cond) {
				conditions = append(conditions, branch.Cond)
			}
		}
	}
	return conditions
}

func checksError(condition ssa.Value) bool {
	comparison, ok := condition.(*ssa.BinOp)
	return ok && ssax.IsError(comparison.X.Type())
}

// branches lists where the innermost arm of an if, or case of a switch, changes.
type branches []boundary

type boundary struct {
	from token.Pos
	arm  ast.Node // nil outside all branches
}

func branchesOf(function ast.Node) branches {
	if function == nil {
		return nil
	}
	var all branches
	var visit func(root, arm ast.Node)
	visit = func(root, arm ast.Node) {
		all = append(all, boundary{root.Pos(), arm})
		ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
			if node == root || !isArm(node, stack[len(stack)-1]) {
				return true
			}
			visit(node, node)
			all = append(all, boundary{node.End(), arm})
			return false
		})
	}
	visit(function, nil)
	return all
}

func isArm(node, parent ast.Node) bool {
	_, isCase := node.(*ast.CaseClause)
	_, isBlock := node.(*ast.BlockStmt)
	_, isInIf := parent.(*ast.IfStmt)
	return isCase || isBlock && isInIf
}

// around returns the innermost arm that holds pos, or nil.
func (b branches) around(pos token.Pos) ast.Node {
	if next := sort.Search(len(b), func(i int) bool { return b[i].from > pos }); next > 0 {
		return b[next-1].arm
	}
	return nil
}

func encloses(node ast.Node, pos token.Pos) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}
