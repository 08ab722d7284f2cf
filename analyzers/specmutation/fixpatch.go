package specmutation

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/fix"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

// patchMetadata turns each Update into a patch of the metadata, where it stands. That
// does where the spec cannot be exchanged around the call, as the helper that saves needs it.
func (r *repair) patchMetadata(in *rule.Inquiry, report *rule.Report) fix.Proposal {
	drafts := map[ast.Decl]*fix.Draft{r.Root: r.Draft}
	var done []trace.Position
	var lines []int
	for _, save := range r.requests {
		at := save.Chain.Last().Position
		if !storesSpec(save) || slices.Contains(done, at) {
			continue
		}
		d := fix.DeclAt(in.Pass, at)
		if d == nil || at.File != report.At.File {
			return fix.Proposal{}
		}
		if drafts[d.Root] == nil {
			drafts[d.Root] = d.NewDraft()
		}
		if !r.patchInPlace(drafts[d.Root], save, len(done)) {
			return fix.Proposal{}
		}
		done, lines = append(done, at), append(lines, at.Line)
	}
	for rank, s := range r.calls() {
		if !s.saves() && !r.keepWorkingSpec(s, rank) {
			return fix.Proposal{}
		}
	}
	name := syntax.Name(in.Pass, r.subject.Object())
	r.doubts.Add("that nothing written to the spec of %s is meant to be stored, or needed after a later reply", name)
	r.doubts.Add("that the controller has the permission to patch it")
	return fix.Proposal{
		Remedy:  fmt.Sprintf("patch only the metadata on %s, and put the working spec back afterwards", fix.Lines(lines)),
		Edits:   fix.Together(slices.Collect(maps.Values(drafts))),
		Assumes: r.doubts.String(),
	}
}

// patchInPlace takes a base above the changes to the metadata. The lock makes the patch fail where the Update would.
func (r *repair) patchInPlace(draft *fix.Draft, save *timeline.Event, rank int) bool {
	call, metadata := draft.Call(save.Chain), r.metadataOf(save)
	if call == nil || save.Verb != model.Update || !model.CanPatchInstead(draft.Callee(call)) || len(metadata) == 0 || !hasNoOptions(call) {
		return false
	}
	object := draft.Argument(call, r.subject.Object().Type)
	if object == nil || !hasSpec(r.subject.Object().Type) {
		return false
	}
	// An attempt that fails leaves the object as it is, so one base serves them all.
	var sending ast.Node = call
	if attempt := fix.Enclosing[*ast.FuncLit](draft.Decl, call); attempt != nil && !fix.Within(draft.First(metadata), attempt) {
		retry, _ := draft.Parent(attempt).(*ast.CallExpr)
		if retry == nil || !model.RepeatsCallback(draft.Callee(retry)) {
			return false
		}
		sending = retry
	} else if (query.Sighting{Flow: r.flow, Request: save}).MayRecur() {
		return false // the base of the next round would have the change
	}
	point := draft.SnapshotPoint(r.flow, r.subject, object, draft.First(metadata), sending)
	if point == nil || slices.ContainsFunc(r.flow.Pending(&save.Subject, save), func(change query.Change) bool {
		// A change to the spec must be in the base, and one that is no stray may be meant.
		return change.SetsValue() && change.Field.IsSpec() && (draft.Happens(change.Event, point, call) || !change.IsDefault() && !r.isBesideStray(change))
	}) {
		return false
	}
	base, client := draft.Name("base", rank), draft.Import(model.ClientPackage, "client", call)
	place, _ := draft.PlaceOf(object)
	draft.InsertBefore(point, base+" := "+draft.Text(object)+".DeepCopy()")
	draft.Bracket(fix.Bracket{
		Call: call, Object: place, Rank: rank, After: []string{draft.Text(object) + ".Spec = " + base + ".Spec"},
		Instead: fmt.Sprintf("%sPatch(%s, %s, %s.MergeFromWithOptions(%s, %[4]s.MergeFromWithOptimisticLock{}))",
			strings.TrimSuffix(draft.Text(call.Fun), "Update"), draft.Text(call.Args[0]), draft.Text(call.Args[1]), client, base),
	})
	return true
}

func (r *repair) metadataOf(save *timeline.Event) []query.Change {
	return slices.DeleteFunc(slices.Clone(r.flow.Pending(&save.Subject, save)), func(change query.Change) bool {
		return !change.Manner.Visible() || change.Field.Part() != access.Metadata
	})
}

// hasNoOptions also holds for an Update that is given empty ones.
func hasNoOptions(update *ast.CallExpr) bool {
	return !slices.ContainsFunc(update.Args[2:], func(option ast.Expr) bool {
		literal, ok := fix.Bare(option).(*ast.CompositeLit)
		return !ok || len(literal.Elts) > 0 || option == ast.Expr(literal)
	})
}

func hasSpec(object types.Type) bool {
	spec, _, _ := types.LookupFieldOrMethod(object, true, nil, "Spec")
	return spec != nil && fix.HasDeepCopy(object)
}
