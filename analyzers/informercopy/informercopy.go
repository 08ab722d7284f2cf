// Package informercopy reports writes to memory that an informer cache shares.
package informercopy

import (
	_ "embed"
	"fmt"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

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

const cacheWrite = "cache-write"

// Rule describes the rule to the command and the plugin.
var Rule = rule.Rule{Name: "informercopy", Manual: manual, Checks: []string{cacheWrite}, Excuses: excuses.Names(), Find: find}

// Analyzer runs the rule under any go/analysis driver.
var Analyzer = Rule.Analyzer()

// A bug is one statement that changes the cache.
type bug struct {
	flow      *query.Flow
	write     *timeline.Event // a write, or a request whose reply is decoded into the cache
	at        *heap.Loc       // in the cache; its root's Origin is the read
	statement *trace.Chain
}

func (b bug) Events() []*timeline.Event { return []*timeline.Event{b.write} }

func find(in *rule.Inquiry) {
	reported := map[token.Pos]bool{}
	in.EachFunction(func(f *query.Flow) {
		for _, e := range f.Events {
			at := e.CacheTarget()
			if at == nil {
				continue
			}
			b := bug{f, e, at, syntax.Statement(in.Pass, e.Chain)}
			if excuses.Cover(in, b) {
				continue
			}
			if statement := syntax.StatementStart(in.Pass, b.statement.Position); !reported[statement] {
				reported[statement] = true
				in.Report(b.report(in))
			}
		}
	})
}

func (b bug) report(in *rule.Inquiry) rule.Report {
	pass, proposal := in.Pass, b.fix(in)
	return rule.Report{
		Check:   cacheWrite,
		At:      b.statement.Position,
		Message: fmt.Sprintf("%s is shared with the informer cache, and %s modifies it", b.name(pass), syntax.Actor(b.statement)),
		Trace:   slices.Concat(b.at.Root.Origin.Source(), b.damage(), b.furtherDamage(pass)),
		Writes:  b.writes(pass),
		Remedy:  proposal.Remedy,
		Edits:   proposal.Edits,
		Assumes: proposal.Assumes,
	}
}

func (b bug) name(pass *analysis.Pass) string {
	if b.statement.Callee == "" && b.statement.Next == nil {
		return syntax.Written(pass, b.statement, b.at.Root.Object())
	}
	return syntax.Object(pass, b.statement, b.statement, b.at.Root.Object())
}

func (b bug) damage() []trace.Step {
	if b.write.Kind == timeline.Request {
		return b.statement.Steps(query.Verb(b.write) + " decodes the server's reply into it")
	}
	write := *b.write
	write.Chain = b.statement
	return query.Change{Event: &write, Field: access.FieldOf(b.at.Path()[1:])}.Steps()
}

// maxFurtherWrites keeps the trace of a call that writes in many places readable.
const maxFurtherWrites = 4

// furtherDamage shows the other functions in which the statement writes to the
// object, so that nobody mends just the first. Each way starts where it is new.
func (b bug) furtherDamage(pass *analysis.Pass) []trace.Step {
	var steps []trace.Step
	shown := []*trace.Chain{b.statement}
	for _, e := range b.flow.Events {
		at := e.CacheTarget()
		if at == nil || at.Root != b.at.Root || e.Site != b.write.Site || len(shown) > maxFurtherWrites {
			continue
		}
		other := bug{b.flow, e, at, syntax.Statement(pass, e.Chain)}
		isRepeat := func(way *trace.Chain) bool { return way.Last().Function == e.Chain.Last().Function }
		if other.statement.Position != b.statement.Position || slices.ContainsFunc(shown, isRepeat) {
			continue
		}
		known := 0
		for _, way := range shown {
			known = max(known, way.Shared(other.statement))
		}
		steps, shown = append(steps, other.damage()[known:]...), append(shown, other.statement)
	}
	return steps
}
