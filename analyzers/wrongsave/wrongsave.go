// Package wrongsave reports changes that are sent only by a kind of save that does not store them.
package wrongsave

import (
	_ "embed"
	"fmt"
	"go/types"
	"slices"
	"sync"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/model"
	"github.com/aliaslint/aliaslint/internal/model/access"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule"
)

//go:embed README.md
var manual string

const (
	statusIgnored = "status-ignored"
	specIgnored   = "spec-ignored"
)

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{
	Name: "wrongsave", Manual: manual, Checks: []string{statusIgnored, specIgnored}, OnlyWhenNamed: []string{statusIgnored, specIgnored},
	Excuses: excuseNames, Find: find,
}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A save is an update or a patch, of the object or of its status.
type save struct {
	*timeline.Event
	in          *rule.Inquiry
	flow        *query.Flow
	statusSaves func() func(types.Type) bool
	calls       func() *query.CallGraph
}

// An omission is a change that a save holds, in a part that the server ignores in it.
type omission struct {
	query.Change
	save save
}

func (o omission) Events() []*timeline.Event { return []*timeline.Event{o.save.Event, o.Event} }

func find(in *rule.Inquiry) {
	statusSaves := sync.OnceValue(in.StatusSaves)
	calls := sync.OnceValue(func() *query.CallGraph { return query.NewCallGraph(in.Package) })
	in.EachFunction(func(f *query.Flow) {
		for _, request := range f.Certain(timeline.Request) {
			s := save{request, in, f, statusSaves, calls}
			if !s.Saves() || s.DryRun || s.Chain.InTest() || !s.isOfStatus() && s.Stores != access.Metadata|access.Spec {
				continue
			}
			if ignored := s.ignored(); len(ignored) > 0 {
				in.Report(s.report(ignored))
			}
		}
	})
}

func (s save) isOfStatus() bool { return s.Stores == access.Status }

// held returns the changes that the request holds: those of a patch are not in its base.
func (s save) held() []query.Change {
	return slices.DeleteFunc(slices.Clone(s.flow.Pending(&s.Subject, s.Event)), func(change query.Change) bool {
		return s.Verb == model.Patch && query.Holds(s.flow.Pending(&s.Base, s.Event), change)
	})
}

// ignored returns the omissions that have no excuse.
func (s save) ignored() []query.Change {
	if !s.SendsAll() && s.Base.Object() == nil {
		return nil // the patch is not computed from the object
	}
	excuses := statusExcuses
	if s.isOfStatus() {
		excuses = specExcuses
	}
	return slices.DeleteFunc(s.held(), func(change query.Change) bool {
		return !change.SetsValue() || change.IsTransientIn(&s.Subject) || s.Covers(change.Field) || excuses.Cover(s.in, omission{change, s})
	})
}

// hasPurpose reports whether the save may store some change.
func (s save) hasPurpose() bool {
	return slices.ContainsFunc(s.held(), func(change query.Change) bool { return s.Covers(change.Field) })
}

func (s save) report(ignored []query.Change) rule.Report {
	first, statement := ignored[0], syntax.Statement(s.in.Pass, s.Chain)
	check, stored := statusIgnored, "does not store the status"
	if s.isOfStatus() {
		check, stored = specIgnored, "stores only the status"
	}
	proposal := s.fix()
	return rule.Report{
		Check: check,
		At:    statement.Position,
		Message: fmt.Sprintf("%s %s of %s, so the change to %s never reaches the server",
			query.Verb(s.Event), stored, syntax.Object(s.in.Pass, statement, s.Chain, s.Subject.Object()), first.Field),
		Trace:   append(first.Steps(), s.Chain.Steps("the server ignores that part of "+query.Verb(s.Event))...),
		Writes:  ignored,
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}
