package mergefrom

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/ssax"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/query"
)

// isNew reports whether the object is built for the patch, and so lacks what the server has.
func (b bug) isNew() bool {
	terms := b.patch.Subject.Content.Alternatives()
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term heap.Term) bool { return term.Loc.Root.Kind != heap.Alloc })
}

// canSendBuilt reports whether a diff can hold the changes to a built object. It has no
// zero values, and a list in it would replace everyone else's entries.
func (r *repair) canSendBuilt() bool {
	return r.base != nil && !slices.ContainsFunc(r.changes(), func(change query.Change) bool {
		return change.Clears || r.replacesList(change)
	})
}

// snapshotBuilt takes the base once the object has its name, and its version if it has one.
func (r *repair) snapshotBuilt() string {
	literal, first := r.Definition(r.base), r.First(r.changes())
	if !r.canSendBuilt() || first != nil && fix.Within(literal, first) {
		return ""
	}
	if remedy := r.copyInPlace(); remedy != "" {
		return remedy
	}
	return r.snapshotBase()
}

// diffFromNothing sends every field of a literal. An empty base has no version to lock on.
func (r *repair) diffFromNothing() string {
	if !r.canSendBuilt() || r.patch.Is(model.Locked) || !model.IsTypedObject(ssax.Indirect(r.TypeOf(r.base))) ||
		!fix.Is[*ast.CompositeLit](fix.Bare(r.Definition(r.base))) ||
		slices.ContainsFunc(r.patch.Shared, func(change query.Change) bool { return !change.Manner.Visible() }) {
		return ""
	}
	empty := "&" + r.Type(ssax.Indirect(r.TypeOf(r.base)), r.base) + "{}"
	r.Replace(r.base, empty)
	r.taken = r.Listed(r.Definition(r.base))
	return fmt.Sprintf("%s is built from nothing, so make the base %s", r.Text(fix.Bare(r.base)), empty)
}
