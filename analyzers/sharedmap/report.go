package sharedmap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// report describes the first of the leaks that have one cause.
func (l leak) report(all []leak) rule.Report {
	statement := l.statement()
	actor, source := syntax.Actor(statement), l.source()
	report := rule.Report{Check: l.check, At: statement.Position}
	switch {
	case l.check == global:
		report.Message = fmt.Sprintf("%s writes into %s, which outlives the reconcile, so what is meant for one object shows in all that use it", actor, source)
	case l.check == parent:
		report.Message = fmt.Sprintf("%s changes %s, which shares its memory with %s, so the owner changes too", actor, l.held(), source)
	case model.IsSelector(l.holder.Field):
		report.Message = fmt.Sprintf("%s changes %s, which is the same map as %s, so the selector changes too", actor, source, l.held())
	default:
		report.Message = fmt.Sprintf("%s changes %s, which is the same map as %s, so the pods change too", actor, source, l.held())
	}
	sharing := l.sharing()
	if sharing != nil {
		report.Trace = []trace.Step{{Position: trace.PositionOf(l.in.Pass.Fset, sharing.Pos()), Note: "the sharing begins here"}}
	} else if l.holder.Object != nil && l.holder.Object.Root.Origin != nil {
		report.Trace = l.holder.Object.Root.Origin.Steps(l.held() + " shares its memory with " + source)
	}
	for _, other := range all {
		change := query.Change{Event: other.Event, Field: other.holder.Field}
		report.Writes = append(report.Writes, change)
		steps := other.Chain.Steps(cmp.Or(other.Chain.Last().Callee, other.Chain.Last().Function) + " writes into the shared memory")
		report.Trace = append(report.Trace, slices.DeleteFunc(steps, func(step trace.Step) bool { return slices.Contains(report.Trace, step) })...)
	}
	proposal := l.fix(sharing)
	report.Remedy, report.Edits, report.Assumes = proposal.Remedy, proposal.Edits, proposal.Assumes
	return report
}

// source names where the memory comes from or, for a selector, the field that the write goes through.
func (l leak) source() string {
	switch {
	case l.check == selector:
		through := l.writtenThrough()
		return l.nameOf(through.Object, through.Field)
	case l.check == parent:
		return l.nameOf(l.Owner, l.fieldOfOwner())
	case l.At.Root.Kind == heap.Global:
		return "the package-level " + l.At.Root.Name[strings.LastIndex(l.At.Root.Name, ".")+1:]
	}
	return syntax.Name(l.in.Pass, l.holder.Holds)
}

// fieldOfOwner returns the field of the owner that is written.
func (l leak) fieldOfOwner() access.Field {
	path, ok := l.At.Below(l.Owner)
	if !ok {
		path, _ = l.At.Below(l.At.Root.Object()) // the reply that the owner holds
	}
	return access.FieldOf(path)
}

func (l leak) held() string { return l.nameOf(l.holder.Object, l.holder.Field) }

func (l leak) nameOf(object *heap.Loc, field access.Field) string {
	name := syntax.Name(l.in.Pass, object)
	switch {
	case len(field) == 0:
		return name
	case strings.Contains(name, " "):
		return field.String() + " of " + name
	}
	return name + "." + field.String()
}
