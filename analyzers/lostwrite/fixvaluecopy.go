package lostwrite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/rule"
)

const takesEffect = "that the change is wanted, as it has had no effect so far"

// pointAtOriginal makes the variable a pointer to the element or the field that it was a copy of.
func pointAtOriginal(in *rule.Inquiry, copied *query.ValueCopy, declared, at trace.Position) fix.Proposal {
	words := fix.Proposal{Remedy: "change the original through a pointer, or store " + copied.Variable.Comment + " back"}
	d, flow := fix.DeclAt(in.Pass, at), query.FlowOf(in.Package, copied.Variable.Parent())
	if d == nil || flow == nil || len(copied.Copyings) > 1 {
		return words
	}
	name, isDeclared := d.Node(declared).(*ast.Ident)
	source := flow.Values[ssax.Loaded(copied.Copyings[0].Val)]
	if !isDeclared || source == nil || source.Mentions(isShared) {
		return words
	}
	draft, statement := d.NewDraft(), ""
	switch parent := d.Parent(name).(type) {
	case *ast.RangeStmt:
		statement = indexLoop(draft, parent)
	case *ast.AssignStmt:
		if value := parent.Rhs[0]; len(parent.Lhs) == 1 && d.Types[value].Addressable() && !fix.Is[*ast.StarExpr](value) {
			draft.Replace(value, "&"+d.Text(value))
			statement = name.Name + " := &" + d.Text(value)
		}
	}
	if statement == "" {
		return words
	}
	followPointer(draft, name)
	if p := draft.Propose("point at the original: "+statement, takesEffect); p.Edits != nil {
		return p
	}
	return words
}

// isShared holds for memory that a write must stay out of.
func isShared(root *heap.Root) bool { return root.Kind == heap.Cached || root.Kind == heap.Global }

// indexLoop has a loop over a slice take the address of each element. It returns the new statement, or "".
func indexLoop(draft *fix.Draft, loop *ast.RangeStmt) string {
	list, isPlace := draft.PlaceOf(loop.X)
	if !isPlace || !ssax.Is[*types.Slice](draft.TypeOf(loop.X)) || len(loop.Body.List) == 0 || slices.ContainsFunc(draft.Assignments(list), func(target ast.Expr) bool {
		return fix.Within(target, loop)
	}) {
		return ""
	}
	variable, index := draft.Text(loop.Value), draft.Text(loop.Key)
	if draft.Scopes[loop.Body].Lookup(variable) != nil || variable == list.Var.Name() {
		return ""
	}
	if index == "_" {
		depth := 0 // loops within loops may be mended together
		for outer := range draft.Outward(draft.Parent(loop)) {
			if fix.Is[*ast.RangeStmt](outer) {
				depth++
			}
		}
		index = draft.Name("i", depth)
	}
	operand := draft.Text(loop.X)
	if fix.Is[*ast.StarExpr](loop.X) {
		operand = "(" + operand + ")"
	}
	statement := fmt.Sprintf("%s := &%s[%s]", variable, operand, index)
	draft.ReplaceRange(loop.Key.Pos(), loop.Value.End(), index)
	draft.InsertBefore(loop.Body.List[0], statement)
	return statement
}

// followPointer rewrites the uses of a variable as a whole, now that it is a pointer.
func followPointer(draft *fix.Draft, declared *ast.Ident) {
	for node := range ast.Preorder(draft.Root) {
		name, ok := node.(*ast.Ident)
		if !ok || draft.Info.Uses[name] == nil || draft.Info.Uses[name] != draft.Defs[declared] || fix.Is[*ast.SelectorExpr](draft.Parent(name)) {
			continue
		}
		if address, ok := draft.Parent(name).(*ast.UnaryExpr); ok && address.Op == token.AND {
			draft.Replace(address, name.Name)
		} else {
			draft.Replace(name, "*"+name.Name)
		}
	}
}

// makeFirst gives the field a map before the helper gets it.
func (r refill) makeFirst(draft *fix.Draft, call *ast.CallExpr, field ast.Expr, words fix.Proposal) fix.Proposal {
	_, isPlace := draft.PlaceOf(field)
	statement, t := draft.Leading(call), draft.TypeOf(field)
	if !isPlace || statement == nil || !draft.IsOnlyCall(call) || !ssax.Is[*types.Map](t) || r.flow.Values[r.Argument].Mentions(isShared) {
		return words
	}
	name := draft.Text(field)
	draft.InsertBefore(statement, "if "+name+" == nil {", "\t"+name+" = "+draft.Type(t, call)+"{}", "}")
	if p := draft.Propose("make "+name+" before the call if it is nil", takesEffect); p.Edits != nil {
		return p
	}
	return words
}
