package informercopy

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
)

// forwardedTo returns the helper that is a handler in all but name: the handler does
// nothing but call it, and nobody else does. The parameters are those that get the event.
func (b bug) forwardedTo(pass *analysis.Pass, d *fix.Decl) (*fix.Decl, []*ast.Ident) {
	call, handed := d.Call(b.statement), b.handedOver(d, b.at.Root)
	if call == nil || len(handed) == 0 || b.statement.Next == nil || b.statement.Next.File != b.statement.File {
		return nil, nil
	}
	handler, helper := fix.Enclosing[*ast.FuncLit](d, call), fix.DeclAt(pass, b.statement.Next.Position)
	if handler == nil || len(handler.Body.List) > 1 || d.Parent(call) != handler.Body.List[0] || helper == nil {
		return nil, nil
	}
	fn, ok := helper.Root.(*ast.FuncDecl)
	if !ok || d.Defs[fn.Name] != d.Callee(call) || fn.Name.IsExported() || countUses(pass, d.Callee(call)) > 1 {
		return nil, nil
	}
	params := paramsOf(fn.Type)
	if len(params) != len(call.Args) {
		return nil, nil
	}
	var forwarded []*ast.Ident
	for i, arg := range call.Args {
		if name, ok := arg.(*ast.Ident); ok && slices.ContainsFunc(handed, func(param *ast.Ident) bool { return d.Defs[param] == d.ObjectOf(name) }) {
			forwarded = append(forwarded, params[i])
		}
	}
	return helper, forwarded
}

func countUses(pass *analysis.Pass, object types.Object) int {
	n := 0
	for name, used := range pass.TypesInfo.Uses {
		if used == object && !trace.PositionOf(pass.Fset, name.Pos()).InTest() {
			n++
		}
	}
	return n
}
