// Package lostwrite reports writes to a copy of a part of an API object that nothing uses.
package lostwrite

import (
	"cmp"
	_ "embed"
	"fmt"

	"github.com/aliaslint/aliaslint/internal/engine/heap"
	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	copyWrite = "copy-write"
	valueCopy = "value-copy"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{
	Name: "lostwrite", Manual: manual, Checks: []string{copyWrite, valueCopy}, OnlyWhenNamed: []string{valueCopy},
	Excuses: excuseNames, Find: find,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is a write to a copy that nothing uses afterwards.
type bug struct {
	flow  *query.Flow
	write *timeline.Event // its root's Origin is the call of the getter
}

func (b bug) Events() []*timeline.Event { return []*timeline.Event{b.write} }

func find(in *rule.Inquiry) {
	in.EachFunction(func(f *query.Flow) {
		for _, write := range dropped(in, f) {
			in.Report(bug{f, write}.report(in))
		}
	})
	for _, fn := range in.Sources() {
		findValueCopies(in, fn)
		findRefills(in, fn)
	}
}

// dropped returns the writes to getters' copies that have no excuse.
func dropped(in *rule.Inquiry, f *query.Flow) []*timeline.Event {
	var writes []*timeline.Event
	for _, e := range f.Events {
		if e.Kind == timeline.Write && e.Manner.Visible() && e.At.Root.Kind == heap.Extracted && !excuses.Cover(in, bug{f, e}) {
			writes = append(writes, e)
		}
	}
	return writes
}

func (b bug) report(in *rule.Inquiry) rule.Report {
	pass := in.Pass
	getter, statement := b.write.At.Root.Origin, syntax.Statement(pass, b.write.Chain)
	proposal := b.fix(in)
	return rule.Report{
		Check: copyWrite,
		At:    statement.Position,
		Message: fmt.Sprintf("%s changes the copy that %s returns for an Unstructured, and the copy is never set back",
			syntax.Actor(statement), cmp.Or(b.write.At.Root.Name, getter.Last().Callee, "a getter")),
		Trace:   append(getter.Steps("the getter returns a copy"), statement.Steps("the write goes into the copy")...),
		Writes:  []query.Change{{Event: b.write, Field: access.FieldOf(b.write.At.Path())}},
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}
