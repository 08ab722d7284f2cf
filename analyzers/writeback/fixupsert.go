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
	"github.com/aliaslint/aliaslint/internal/rule"
)

// fix has the mutate function set what the code set beforehand, and nothing more: the server
// and other controllers keep their fields and their map entries. The edit is never safe,
// since the code does not show which of the values are only a start for a new object.
func (u prefilledUpsert) fix(pass *analysis.Pass, report *rule.Report) {
	if d := fix.DeclAt(pass, report.At); d != nil && d.IsDirect(u.get.Chain) {
		draft := d.NewDraft()
		if fields := u.setInMutate(draft); fields != "" && draft.Edits() != nil {
			report.Remedy = fmt.Sprintf("set %s in the mutate function, from a copy taken before the call", fields)
			report.Edits = draft.Edits()
			report.Assumes = fmt.Sprintf("that this code owns %s in an existing object too, and nothing there is meant to be set only once", fields)
			return
		}
	}
	name := syntax.Name(pass, u.get.Subject.Object())
	if len(u.lost) == 0 || len(u.lost[0].Field) == 0 {
		report.Remedy = fmt.Sprintf("take a deep copy of %s before the call, and copy the fields that you own from it in the mutate function", name)
		return
	}
	report.Remedy = fmt.Sprintf("set %s of %s (now at %s) in the mutate function, and leave immutable fields and other writers' entries as they are",
		u.lost[0].Field, name, fix.Where(u.lost[0].Chain.Last().Position, report.At))
}

// setInMutate returns the fields that it has the mutate function set, or "" if it cannot.
func (u prefilledUpsert) setInMutate(draft *fix.Draft) string {
	call := draft.Call(u.get.Chain)
	if call == nil || draft.Leading(call) == nil || len(call.Args) < 2 {
		return ""
	}
	object, mutate := fix.Bare(call.Args[len(call.Args)-2]), call.Args[len(call.Args)-1]
	place, isPlace := draft.PlaceOf(object)
	t := ssax.Indirect(draft.TypeOf(object))
	if !isPlace || !model.IsTypedObject(t) || !fix.HasDeepCopy(t) || model.IsSecret(t) {
		return ""
	}
	name, desired := draft.Text(object), draft.Name("desired", u.rank())
	var lines, fields []string
	for _, p := range u.parts(draft, t) {
		lines = append(lines, assignment(draft, name, desired, p, mutate)...)
		fields = append(fields, p.read(name))
	}
	switch body, isLiteral := mutate.(*ast.FuncLit); {
	case len(lines) == 0:
		return ""
	case draft.Types[mutate].IsNil():
		draft.Replace(mutate, "func() error {\n"+strings.Join(lines, "\n")+"\nreturn nil\n}")
	case isLiteral && !mayOptOut(draft, body) && !slices.ContainsFunc(draft.Assignments(place), func(target ast.Expr) bool { return fix.Within(target, body) }):
		draft.InsertBefore(body.Body.List[0], lines...)
	default:
		return ""
	}
	draft.InsertBefore(draft.Leading(call), desired+" := "+name+".DeepCopy()")
	return strings.Join(fields, " and ")
}

// mayOptOut reports whether a mutate function branches on anything but an error or an empty map.
// It then tells objects apart, and the new lines would pass its guard.
func mayOptOut(draft *fix.Draft, mutate *ast.FuncLit) bool {
	return slices.ContainsFunc(slices.Collect(ast.Preorder(mutate)), func(node ast.Node) bool {
		branch, ok := node.(*ast.IfStmt)
		if !ok {
			return fix.Is[*ast.CaseClause](node)
		}
		test, ok := branch.Cond.(*ast.BinaryExpr)
		preparesMap := ok && draft.Types[test.Y].IsNil() && ssax.Is[*types.Map](draft.TypeOf(test.X)) && !fix.Has[*ast.ReturnStmt](branch)
		return !draft.IsErrorCheck(branch) && !preparesMap
	})
}

// parts returns what the code sets in an object of type t or, for a manifest, its spec.
// It returns nil if copying one of them would undo what the server or another writer has put there.
func (u prefilledUpsert) parts(draft *fix.Draft, t types.Type) []part {
	changes := []query.Change{{Field: access.Field{"Spec"}}}
	if len(u.lost) > 0 {
		changes = nil
		for _, change := range u.lost {
			changes = append(changes, spelledOut(draft, change, t)...)
		}
	}
	var parts []part
	for _, change := range changes {
		p := partOf(t, change.Field)
		isMap := p.typ != nil && ssax.Is[*types.Map](p.typ)
		if len(p.field) == 0 || !isMap && (p.field.Part() != access.Spec || model.IsFilledInByServer(t) && len(p.field) == 1) {
			return nil
		}
		parts = with(parts, p)
	}
	return parts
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
	return len(slices.DeleteFunc(prefilledUpserts(nil, u.flow, u.calls), func(other prefilledUpsert) bool {
		return other.get.Chain.Compare(u.get.Chain.Position) >= 0
	}))
}
