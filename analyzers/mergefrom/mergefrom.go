// Package mergefrom reports patches whose base already holds the change.
package mergefrom

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine"
	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	sameBase    = "same-base"
	shallowBase = "shallow-base"
	lateBase    = "late-base"
	swapped     = "swapped"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "mergefrom", Manual: manual, Checks: []string{sameBase, shallowBase, lateBase, swapped}, Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is a patch that leaves out changes.
type bug struct {
	check string
	flow  *query.Flow
	patch query.Patch
	lost  []query.Change // may be empty for same-base
}

func find(pass *analysis.Pass, pkg *engine.Package) []rule.Report {
	flows := slices.Collect(pkg.Flows())
	return rule.PerFunction(pass, pkg, func(f *query.Flow) (reports []rule.Report) {
		for _, patch := range f.Patches() {
			if b, ok := judge(f, patch); ok && !b.isSentByCaller(flows) {
				reports = append(reports, b.report(pass))
			}
		}
		return reports
	})
}

func judge(f *query.Flow, patch query.Patch) (bug, bool) {
	if patch.Subject.Is(patch.Base) {
		lost := causes(patch.Shared)
		return bug{sameBase, f, patch, lost}, !patch.Inherited.Related && !isProbe(patch)
	}
	fork := patch.Fork()
	isNew := func(change query.Change) bool {
		return !query.JudgedInCallee(patch.Event, change.Event) || !patch.Inherited.Related && (fork == nil || !query.JudgedInCallee(patch.Event, fork))
	}
	for _, b := range []bug{
		{shallowBase, f, patch, patch.Hidden()},
		{lateBase, f, patch, patch.Missed()},
		{swapped, f, patch, backwards(f, patch)},
	} {
		if len(b.lost) > 0 {
			return b, !slices.ContainsFunc(b.lost, func(change query.Change) bool { return !isNew(change) })
		}
	}
	return bug{}, false
}

// isSentByCaller reports whether a patch that leaves its target as it is misses
// only what a caller, with an earlier base, sends later.
func (b bug) isSentByCaller(flows []*query.Flow) bool {
	if b.check != lateBase || b.patch.Replies() || b.patch.IsEmpty() {
		return false
	}
	return !slices.ContainsFunc(b.lost, func(change query.Change) bool {
		return !slices.ContainsFunc(flows, func(caller *query.Flow) bool { return caller.SendsFromCallee(change, b.patch.Event) })
	})
}

func causes(changes []query.Change) []query.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change query.Change) bool { return !change.IsCause() })
}

// isProbe reports whether an object is patched just as it was read, which checks
// its version or runs a webhook.
func isProbe(patch query.Patch) bool {
	return len(patch.Shared) == 0 && patch.IsEmpty() && !slices.ContainsFunc(patch.Subject.Content.Alternatives(), func(term heap.Term) bool {
		return term.Loc.Root.Kind != heap.Reply
	})
}

// backwards returns the changes that make the base the desired state: they went
// into the base, or they were copied from it into the target.
func backwards(f *query.Flow, patch query.Patch) []query.Change {
	if patch.IsEmpty() && patch.Fork() != nil {
		return slices.DeleteFunc(causes(patch.Reversed), func(change query.Change) bool {
			// Clearing a field in the base forces the patch to carry it.
			return change.Clears || f.SentElsewhere(change, patch.Event)
		})
	}
	if patch.Fork() == nil && !slices.ContainsFunc(patch.Sent, func(change query.Change) bool { return !isCopiedFromBase(patch, change) }) {
		return causes(patch.Sent)
	}
	return nil
}

func isCopiedFromBase(patch query.Patch, change query.Change) bool {
	path := access.Path(change.Field)
	value := patch.Subject.Content.Field(path...)
	return len(path) > 0 && !slices.Contains(path, access.Elem) && value != nil && heap.Equal(value, patch.Base.Content.Field(path...))
}

func (b bug) report(pass *analysis.Pass) rule.Report {
	remedy, edits := b.fix(pass)
	return rule.Report{
		Check:   b.check,
		At:      syntax.Statement(pass, b.patch.Chain).Position,
		Message: b.message(b.name(pass)),
		Trace:   b.trace(),
		Remedy:  remedy,
		Edits:   edits,
	}
}

func (b bug) name(pass *analysis.Pass) string {
	return syntax.NameAt(pass, syntax.Statement(pass, b.patch.Chain), b.target())
}

// target returns the object that the patch is about: for a diff, what was encoded.
func (b bug) target() *heap.Loc {
	for _, operand := range b.flow.Lineage(&b.patch.Subject, b.patch.Event) {
		if object := operand.Object(); object != nil && (object.Shape.IsObject() || object.Root.Kind != heap.Copy) {
			return object
		}
	}
	return nil
}

func (b bug) message(name string) string {
	switch b.check {
	case sameBase:
		return fmt.Sprintf("%s is both the base and the target of this patch, so the patch is empty and the change is lost", name)
	case shallowBase:
		return fmt.Sprintf("the patch base shares %s with %s, so the change to it is not sent", b.lost[0].Field.Collection(), name)
	case lateBase:
		return fmt.Sprintf("%s of %s is changed before the patch base is taken, so the change is not sent", b.lost[0].Field, name)
	}
	return fmt.Sprintf("the base of this patch holds the new %s, so patching %s does not store it", b.lost[0].Field, name)
}

func (b bug) trace() []trace.Step {
	var change, snapshot []trace.Step
	if len(b.lost) > 0 {
		change = b.lost[0].Steps()
	}
	if fork := b.patch.Fork(); fork != nil && b.check != sameBase {
		snapshot = fork.Chain.Steps(snapshotNote(fork))
	}
	diff := b.patch.Chain.Steps(query.Verb(b.patch.Event) + " compares the two as they are now")
	if b.check == lateBase {
		return slices.Concat(change, snapshot, diff)
	}
	return slices.Concat(snapshot, change, diff)
}

func snapshotNote(snapshot *timeline.Event) string {
	if snapshot.Shallow {
		return "the struct is copied, and its maps, slices and pointers are not"
	}
	return "the snapshot is taken"
}
