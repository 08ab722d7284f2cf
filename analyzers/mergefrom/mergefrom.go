// Package mergefrom reports patches whose base already holds the change.
package mergefrom

import (
	_ "embed"
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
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
var Rule = rule.Rule{
	Name: "mergefrom", Manual: manual, Checks: []string{sameBase, shallowBase, lateBase, swapped},
	Excuses: excuseNames, Find: find, Claims: claims,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

func find(in *rule.Inquiry) {
	in.EachFunction(func(f *query.Flow) {
		for _, patch := range f.Patches() {
			if b, ok := judge(in, f, patch); ok {
				in.Report(b.report(in))
			}
		}
	})
}

func (b bug) report(in *rule.Inquiry) rule.Report {
	report := rule.Report{
		Check:   b.check,
		At:      syntax.Statement(in.Pass, b.patch.Chain).Position,
		Message: b.message(b.name(in.Pass)),
		Trace:   b.trace(),
		Writes:  b.lost,
	}
	b.fix(in, &report)
	return report
}

func (b bug) name(pass *analysis.Pass) string {
	object := b.firstTarget(func(l *heap.Loc) bool { return !syntax.IsEncoding(pass, l) })
	return syntax.Object(pass, syntax.Statement(pass, b.patch.Chain), b.patch.Chain, object)
}

// target returns the object that the patch is about: for a diff, what was encoded.
func (b bug) target() *heap.Loc { return b.firstTarget(func(*heap.Loc) bool { return true }) }

func (b bug) firstTarget(wanted func(*heap.Loc) bool) *heap.Loc {
	for _, operand := range b.flow.Lineage(&b.patch.Subject, b.patch.Event) {
		if object := operand.Object(); object != nil && (object.Shape.IsObject() || object.Root.Kind != heap.Copy) && wanted(object) {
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
		snapshot = fork.Chain.Steps(b.noteOn(fork))
	}
	diff := b.patch.Chain.Steps(query.Verb(b.patch.Event) + " compares the two as they are now")
	if b.check == lateBase {
		return slices.Concat(change, snapshot, diff)
	}
	return slices.Concat(snapshot, change, diff)
}

func (b bug) noteOn(snapshot *timeline.Event) string {
	switch {
	case snapshot.Shallow:
		return "the struct is copied, and its maps, slices and pointers are not"
	case b.check == shallowBase:
		return "the snapshot is taken, and still shares " + b.lost[0].Field.Collection().String()
	}
	return "the snapshot is taken"
}
