package wrongsave

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/query"
)

// fix turns a save that stores nothing into the other kind. One that stores something needs a second save,
// and where that goes depends on which reply may erase what.
func (s save) fix() fix.Proposal {
	words := fix.Proposal{Remedy: "save the status with a request of its own, and make the change after the reply to this one"}
	if s.isOfStatus() {
		words.Remedy = "store the change with a plain Update or Patch, and set the status after the reply to that"
	}
	d := fix.DeclAt(s.in.Pass, s.Chain.Position)
	if d == nil || !d.IsDirect(s.Chain) || s.hasPurpose() || slices.ContainsFunc(query.SightingsByCallers(s.in.Flows, s.Event), func(seen query.Sighting) bool {
		return save{Event: seen.Request, flow: seen.Flow}.hasPurpose()
	}) {
		return words
	}
	call := d.Call(s.Chain)
	if call == nil {
		return words
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || hasOptions(d, call) {
		return words
	}
	right := s.otherMethod(d, method)
	if right == "" {
		return words
	}
	draft := d.NewDraft()
	draft.Replace(method, right)
	if p := draft.Propose("call "+right, "that the save is there for this change alone, and that the controller is permitted the other request"); p.Edits != nil {
		return p
	}
	return words
}

// hasOptions reports whether the call has variadic arguments, whose types differ between the two kinds.
func hasOptions(d *fix.Decl, call *ast.CallExpr) bool {
	signature, ok := d.TypeOf(call.Fun).Underlying().(*types.Signature)
	return !ok || signature.Variadic() && len(call.Args) >= signature.Params().Len()
}

// otherMethod spells the save of the other kind by the same client, or returns "".
func (s save) otherMethod(d *fix.Decl, method *ast.SelectorExpr) string {
	spell := func(client ast.Expr, member, rest string) string {
		found, _, _ := types.LookupFieldOrMethod(d.TypeOf(client), true, nil, member)
		if _, ok := found.(*types.Func); !ok {
			return ""
		}
		return d.Text(client) + "." + member + rest
	}
	switch name := method.Sel.Name; {
	case name == "UpdateStatus":
		return spell(method.X, "Update", "")
	case name != "Update" && name != "Patch":
		return ""
	case !s.Replies():
		return spell(method.X, "UpdateStatus", "")
	case !s.isOfStatus():
		return spell(method.X, "Status", "()."+name)
	}
	if status, ok := method.X.(*ast.CallExpr); ok && fix.CalleeName(status) == "Status" && fix.Is[*ast.SelectorExpr](status.Fun) {
		return spell(status.Fun.(*ast.SelectorExpr).X, method.Sel.Name, "")
	}
	return ""
}
