package engine

import "go/types"

// HasShallowCopier reports whether the DeepCopy method of t is in sight, and leaves
// the copy sharing memory with the original.
func (p *Package) HasShallowCopier(t types.Type) bool {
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
	return body != nil && (len(body.Shares) > 0 || !body.Copier && body.Params > 0)
}
