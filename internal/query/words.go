package query

import (
	"cmp"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
)

// Steps explains where the change is made.
func (c Change) Steps() []trace.Step {
	write := c.Chain.Last()
	switch {
	case c.Kind == timeline.Read:
		return c.Chain.Steps(write.Function + " reads " + c.Field.String())
	case c.Manner == timeline.Produces:
		return c.Chain.Steps(cmp.Or(write.Callee, "this call") + " returns the object, with whatever status it gave it")
	case !c.Manner.Visible():
		return c.Chain.Steps(cmp.Or(write.Callee, "this call") + " is given the object to change")
	}
	return c.Chain.Steps(cmp.Or(write.Callee, write.Function) + " writes " + cmp.Or(c.Field.String(), "what it is given"))
}

// Verb names a request as the code spells it.
func Verb(request *timeline.Event) string {
	name := map[model.Verb]string{
		model.Get: "Get", model.Create: "Create", model.Update: "Update", model.Patch: "Patch",
		model.Diff: "the diff", model.Upsert: "CreateOrUpdate",
	}[request.Verb]
	if request.Stores == access.Status {
		return "Status()." + name
	}
	return name
}
