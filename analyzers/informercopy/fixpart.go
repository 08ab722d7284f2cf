package informercopy

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// clonePart turns stops := ferry.Spec.Stops into a clone, if all writes to the
// object go through that variable.
func (j judge) clonePart(in entry) fix.Proposal {
	if len(j.objects) > 1 || in.mixed || !j.writesOneCollection() {
		return fix.Proposal{}
	}
	for _, place := range in.variables() {
		name, ok := in.Declaration(place).(*ast.Ident)
		if !ok || !in.IsLocal(place) || !in.IsClonable(place.Var.Type()) || !in.takesAllWrites(place) {
			continue
		}
		value := in.Definition(name)
		// A getter may return a copy already, so only a field will do.
		if field, ok := value.(*ast.SelectorExpr); ok && slices.Contains(j.at.Path(), access.Step(field.Sel.Name)) {
			draft := in.NewDraft()
			clone := draft.Copy(value)
			draft.Replace(value, clone)
			if j.weigh(cut{at: value.End(), source: in.parameter(place), isClone: true}).risk == safe {
				return draft.Propose(fmt.Sprintf("change a clone, on line %d: %s", in.Line(value), clone), "")
			}
		}
	}
	return fix.Proposal{}
}

// writesOneCollection reports whether every write to the object is to the elements of one map or slice.
func (b bug) writesOneCollection() bool {
	return b.at.Step == access.Elem && !slices.ContainsFunc(b.flow.WritesTo([]*heap.Root{b.at.Root}), func(e *timeline.Event) bool {
		return e.CacheTarget() != b.at
	})
}

func (in entry) takesAllWrites(place fix.Place) bool {
	return !slices.ContainsFunc(in.writes, func(write ast.Stmt) bool { return !in.Mentions(write, place) })
}
