package informercopy

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
)

// copyTwinFields applies to the events of controller-runtime before v0.7, which hold
// each object twice, as in Object and Meta. Both must get the one copy.
func (j judge) copyTwinFields(d *fix.Decl) fix.Proposal {
	params := j.handedOver(d, j.at.Root)
	i := slices.IndexFunc(params, func(param *ast.Ident) bool { return model.IsEvent(d.TypeOf(param)) })
	if i < 0 {
		return fix.Proposal{}
	}
	event, _ := d.PlaceOf(params[i])
	body := bodyAround(d, params[i])
	first := slices.IndexFunc(body, func(stmt ast.Stmt) bool { return d.Mentions(stmt, event) })
	if first < 0 {
		return fix.Proposal{}
	}
	draft := d.NewDraft()
	var lines []string
	for _, at := range j.objects {
		object, meta := model.TwinFields(event.Var.Type(), at.Step)
		if meta == nil {
			return fix.Proposal{}
		}
		name := params[i].Name + "." + object.Name()
		if copying := name + " = " + draft.CopyOf(name, object.Type(), body[first]); !slices.Contains(lines, copying) {
			lines = append(lines, copying, fmt.Sprintf("%s.%s = %s.(%s)", params[i].Name, meta.Name(), name, draft.Type(meta.Type(), body[first])))
		}
	}
	draft.InsertBefore(body[first], lines...)
	return draft.Propose(fmt.Sprintf("copy it first, above line %d: %s", d.Line(body[first]), oneLine(lines)),
		"that no other handler or reader of the cache relies on the change")
}
