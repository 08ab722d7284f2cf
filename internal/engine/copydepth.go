package engine

import (
	"go/types"
	"slices"

	"github.com/aliaslint/aliaslint/internal/model/access"
)

// CopyMayShare reports whether the DeepCopy method of t is in sight, and may leave
// the copy sharing memory with the original at a field of t.
func (p *Package) CopyMayShare(t types.Type, field access.Field) bool {
	found, _, _ := types.LookupFieldOrMethod(t, true, nil, "DeepCopy")
	method, ok := found.(*types.Func)
	if !ok || p.program == nil {
		return false
	}
	copier := p.program.declared(method)
	if copier.fn != nil {
		copier.summary = p.program.summaryOf(copier.fn)
	}
	body := copier.summary
	return body != nil && (!body.Copier && body.Params > 0 ||
		slices.ContainsFunc(body.Shares, func(shared access.Path) bool { return access.FieldOf(shared).Overlaps(field) }))
}
