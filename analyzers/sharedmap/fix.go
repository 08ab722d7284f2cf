package sharedmap

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix copies the memory where the sharing begins. No such edit is safe: whoever has seen the write so far will not.
func (l leak) fix(sharing ast.Expr) fix.Proposal {
	words := fix.Proposal{Remedy: "copy " + l.source() + " where the sharing begins, and write into the copy"}
	assumes := "that nothing counts on the write reaching " + l.source()
	if l.check == selector {
		words.Remedy = "give " + l.source() + " a map of its own"
		assumes = "that the stored objects may lose the entry: a changed pod template restarts the pods, and the server refuses a changed selector"
	}
	if sharing == nil {
		return words
	}
	d := fix.DeclAt(l.in.Pass, l.statement().Position)
	if d == nil || !fix.Within(sharing, d.Root) {
		return words
	}
	draft := d.NewDraft()
	copied := draft.CopyOf(d.Text(sharing), d.TypeOf(sharing), sharing)
	draft.Replace(sharing, copied)
	if p := draft.Propose(fmt.Sprintf("copy it on line %d: %s", d.Line(sharing), copied), assumes); p.Edits != nil {
		return p
	}
	return words
}

// sharing returns the one expression of the function by which the sharing begins, or nil.
func (l leak) sharing() ast.Expr {
	if l.flow.SSA.Syntax() == nil {
		return nil
	}
	var found []ast.Expr
	if l.check == selector {
		found = l.valuesOfWrittenField()
	} else {
		found = l.readsOfSource()
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// readsOfSource returns the outermost selections that take the shared memory from its default or its owner, to put it elsewhere.
func (l leak) readsOfSource() (reads []ast.Expr) {
	for load := range ssax.Instructions[*ssa.UnOp](l.flow.SSA) {
		if _, shares := l.flow.Values[load].Shares(l.At); !shares || !l.isSource(load.X) || !isPassedOn(load) {
			continue
		}
		for _, node := range syntax.Enclosing(l.in.Pass, trace.PositionOf(l.in.Pass.Fset, query.PosOf(load))) {
			if expr, ok := node.(ast.Expr); ok && l.in.Pass.TypesInfo.Types[expr].IsValue() && types.Identical(l.in.Pass.TypesInfo.TypeOf(expr), load.Type()) {
				reads = append(reads, expr)
				break
			}
		}
	}
	return reads
}

// isSource reports whether addr is a place in the default or in the owner.
func (l leak) isSource(addr ssa.Value) bool {
	if variable, ok := addr.(*ssa.Global); ok {
		return variable.String() == l.At.Root.Name
	}
	return slices.ContainsFunc(l.flow.Values[addr].Targets(), func(place *heap.Loc) bool {
		return place.Root == l.At.Root && l.At.Root.Kind != heap.Global && l.holder.Holds != nil && place == l.holder.Holds || l.Owner != nil && place.Within(l.Owner) && place.Root != l.At.Root
	})
}

// isPassedOn leaves out the values that are only tested or searched.
func isPassedOn(v ssa.Value) bool {
	return slices.ContainsFunc(ssax.Users[ssa.Instruction](v), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.BinOp, *ssa.Lookup, *ssa.Range, *ssa.FieldAddr, *ssa.IndexAddr:
			return false
		case *ssa.Call:
			_, isBuiltin := user.Call.Value.(*ssa.Builtin)
			return !isBuiltin
		}
		return true
	})
}

// valuesOfWrittenField returns the maps that the function gives to a field like the one that the write goes through.
func (l leak) valuesOfWrittenField() (values []ast.Expr) {
	info, field := l.in.Pass.TypesInfo, l.writtenThrough().Field
	name, isOfPods := string(field[len(field)-1]), model.IsPodMetadata(field)
	ast.PreorderStack(l.flow.SSA.Syntax(), nil, func(node ast.Node, stack []ast.Node) bool {
		var target, value ast.Expr
		switch node := node.(type) {
		case *ast.KeyValueExpr:
			target, value = node.Key, node.Value
		case *ast.AssignStmt:
			target, value = node.Lhs[0], node.Rhs[0]
		default:
			return true
		}
		around := slices.AppendSeq(slices.Clone(stack), ast.Preorder(target))
		isInTemplate := slices.ContainsFunc(around, func(node ast.Node) bool {
			expr, ok := node.(ast.Expr)
			return ok && info.TypeOf(expr) != nil && model.IsPodTemplate(info.TypeOf(expr))
		})
		if selected, ok := target.(*ast.SelectorExpr); ok {
			target = selected.Sel
		}
		if ident, ok := target.(*ast.Ident); ok && ident.Name == name && isField(info.Uses[ident]) && isInTemplate == isOfPods && syntax.Base(value) != nil {
			values = append(values, value)
		}
		return true
	})
	return values
}

func isField(object types.Object) bool {
	variable, ok := object.(*types.Var)
	return ok && variable.IsField()
}
