package writeback

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
)

// fix has the mutate function set what the code set beforehand, and nothing more:
// the server and other controllers keep their fields and their map entries.
func (u prefilledUpsert) fix(pass *analysis.Pass) (string, []analysis.TextEdit) {
	at := syntax.Statement(pass, u.get.Chain).Position
	if d := fix.DeclAt(pass, at); d != nil && d.IsDirect(u.get.Chain) {
		if remedy, edits := u.setInMutate(d.NewDraft()); edits != nil {
			return remedy, edits
		}
	}
	name := syntax.Name(pass, u.get.Subject.Object())
	if len(u.lost) == 0 || len(u.lost[0].Field) == 0 {
		return fmt.Sprintf("take a deep copy of %s before the call, and copy the fields that you own from it in the mutate function", name), nil
	}
	return fmt.Sprintf("set %s of %s (now at %s) in the mutate function, and leave immutable fields and other writers' entries as they are",
		u.lost[0].Field, name, fix.Where(u.lost[0].Chain.Last().Position, at)), nil
}

func (u prefilledUpsert) setInMutate(draft *fix.Draft) (string, []analysis.TextEdit) {
	call, location := draft.Call(u.get.Chain), u.get.Subject.Object()
	if call == nil || location == nil || len(u.lost) == 0 || draft.Leading(call) == nil {
		return "", nil
	}
	object := draft.Argument(call, location.Type)
	mutate, isLiteral := call.Args[len(call.Args)-1].(*ast.FuncLit)
	if object == nil || !isLiteral || !fix.HasDeepCopy(location.Type) || model.IsBuiltIn(location.Type) && !model.HoldsPlainData(location.Type) {
		return "", nil
	}
	var parts []part
	for _, change := range u.lost {
		for _, change := range spelledOut(draft, change, location.Type) {
			p := partOf(location.Type, change.Field)
			if !isSettled(draft, change, p, call) {
				return "", nil
			}
			parts = with(parts, p)
		}
	}
	name, desired := draft.Text(object), draft.Name("desired", u.rank())
	var lines, fields []string
	for _, p := range parts {
		lines = append(lines, assignment(draft, name, desired, p, mutate)...)
		fields = append(fields, p.field.String())
	}
	draft.InsertBefore(draft.Leading(call), desired+" := "+name+".DeepCopy()")
	draft.InsertBefore(mutate.Body.List[0], lines...)
	return fmt.Sprintf("set %s of %s in the mutate function, from a copy taken before the call", strings.Join(fields, " and "), name), draft.Edits()
}

// spelledOut turns the assignment of a struct literal into one for each field that it names.
func spelledOut(draft *fix.Draft, change query.Change, object types.Type) []query.Change {
	p, stmt := partOf(object, change.Field), draft.Stmt(change.Chain)
	if stmt == nil || len(p.field) == 0 || len(p.field) < len(change.Field) || !ssax.Is[*types.Struct](p.typ) {
		return []query.Change{change}
	}
	literals := slices.DeleteFunc(slices.Collect(ast.Preorder(stmt)), func(node ast.Node) bool {
		literal, ok := node.(*ast.CompositeLit)
		return !ok || !types.Identical(draft.TypeOf(literal), p.typ) || len(literal.Elts) == 0 || !fix.Is[*ast.KeyValueExpr](literal.Elts[0])
	})
	if len(literals) != 1 {
		return []query.Change{change}
	}
	var fields []query.Change
	for _, element := range literals[0].(*ast.CompositeLit).Elts {
		change.Field = access.Field(access.Path(p.field).Then(access.Step(draft.Text(element.(*ast.KeyValueExpr).Key))))
		fields = append(fields, spelledOut(draft, change, object)...)
	}
	return fields
}

// isSettled reports whether a change is fit to be made to an existing object on every reconcile.
func isSettled(draft *fix.Draft, change query.Change, p part, call *ast.CallExpr) bool {
	stmt := draft.Stmt(change.Chain)
	isCopiedIn := change.Via != nil && draft.Stmt(change.Via.Chain) != stmt // a literal is copied into its variable
	if len(p.field) == 0 || isCopiedIn || !draft.IsDirect(change.Chain) || !draft.Precedes(stmt, call) || !isRepeatable(draft, stmt, 0) {
		return false
	}
	if ssax.Is[*types.Map](p.typ) {
		return change.Manner.Replaces()
	}
	return p.field.Part() == access.Spec && len(p.field) == len(change.Field) && ssax.Is[*types.Basic](p.typ)
}

// maxDefinitions bounds the walk from a value to the variables that it is made of.
const maxDefinitions = 4

// isRepeatable reports whether node gives the same values each time. The result of
// a call may be a generated name or a time stamp that is meant to be set once.
func isRepeatable(draft *fix.Draft, node ast.Node, depth int) bool {
	return depth < maxDefinitions && !slices.ContainsFunc(slices.Collect(ast.Preorder(node)), func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			return !draft.Types[node.Fun].IsType() && !draft.Types[node.Fun].IsBuiltin()
		case *ast.Ident:
			variable, ok := draft.PlaceOf(node)
			return ok && !model.IsTypedObject(ssax.Indirect(variable.Var.Type())) && slices.ContainsFunc(draft.Assignments(variable), func(target ast.Expr) bool {
				value := draft.Assigned(target)
				return value != nil && !isRepeatable(draft, value, depth+1)
			})
		}
		return false
	})
}

func assignment(draft *fix.Draft, object, desired string, p part, at ast.Node) []string {
	to, from := object+"."+p.field.String(), desired+"."+p.field.String()
	if !ssax.Is[*types.Map](p.typ) {
		return []string{to + " = " + from}
	}
	key, value := draft.Name("key", 0), draft.Name("value", 0)
	return []string{
		"if " + to + " == nil {", "\t" + to + " = " + draft.Type(p.typ, at) + "{}", "}",
		"for " + key + ", " + value + " := range " + from + " {", "\t" + to + "[" + key + "] = " + value, "}",
	}
}

// rank counts the earlier bugs of the function, whose fixes may declare a variable too.
func (u prefilledUpsert) rank() int {
	return len(slices.DeleteFunc(prefilledUpserts(nil, u.flow), func(other prefilledUpsert) bool {
		return other.get.Chain.Compare(u.get.Chain.Position) >= 0
	}))
}
