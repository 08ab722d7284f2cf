package rule

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/timeline"
	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/query"
	"github.com/aliaslint/aliaslint/internal/query/syntax"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// Why returns an analyzer that says what the engine knows on some lines, and what
// the chosen rules make of it. The lines may be in any package: a caller knows
// more of an object than the function that changes it. The result is a []finding.Remark.
func (s Selection) Why(lines ...trace.Position) *analysis.Analyzer {
	lines = slices.Clone(lines)
	a := &analysis.Analyzer{
		Name:       "aliaslintwhy",
		Doc:        "explain what the aliaslint rules make of a line",
		Requires:   []*analysis.Analyzer{query.Analyzer},
		ResultType: reflect.TypeFor[[]finding.Remark](),
		Run: func(pass *analysis.Pass) (any, error) {
			e := &explainer{pass: pass, lines: lines}
			inquire(pass, nil, e.describe)
			for _, r := range s.Rules {
				e.judge(r)
			}
			return e.remarks, nil
		},
	}
	a.Flags.Var(linesFlag(lines), "lines", "the lines to explain, for the keys of a cache")
	return a
}

// A linesFlag shows the lines to a driver, which may know their files by other names.
type linesFlag []trace.Position

func (l linesFlag) String() string { return fmt.Sprint([]trace.Position(l)) }
func (linesFlag) Set(string) error { return errors.ErrUnsupported }

func (l linesFlag) RenameFiles(rename func(string) string) {
	for i := range l {
		l[i].File = rename(l[i].File)
	}
}

type explainer struct {
	pass    *analysis.Pass
	lines   []trace.Position
	remarks []finding.Remark
	extra   []*query.Flow // the functions on the lines that a plain run has no use for
}

func (e *explainer) add(remark finding.Remark) {
	if !slices.Contains(e.remarks, remark) {
		e.remarks = append(e.remarks, remark)
	}
}

// describe looks at the function that holds each line, and at those that lead to it.
func (e *explainer) describe(in *Inquiry) {
	for _, line := range e.lines {
		var own *query.Flow
		if _, pos, ok := syntax.Find(e.pass, line); ok {
			e.add(finding.Remark{Line: line, Topic: finding.Analysed})
			if around := in.Around(pos); len(around) > 0 {
				own = query.New(around[len(around)-1])
				e.describeIn(own, line, true)
				if !slices.ContainsFunc(slices.Concat(in.Flows, e.extra), func(f *query.Flow) bool { return f.Function == own.Function }) {
					e.extra = append(e.extra, own)
				}
			}
		}
		in.EachFunction(func(f *query.Flow) {
			if own == nil || f.Function != own.Function {
				e.describeIn(f, line, false)
			}
		})
	}
}

func (e *explainer) describeIn(f *query.Flow, line trace.Position, isOwn bool) {
	statement := f.Statement(e.pass.Fset, line, isOwn)
	if !isOwn && (len(statement.Events) == 0 || statement.Events[0].Chain.InTest()) {
		return
	}
	remark := finding.Remark{Line: line, Function: f.SSA.RelString(e.pass.Pkg), InCaller: !isOwn}
	say := func(topic finding.Topic, steps ...trace.Step) {
		for _, step := range steps {
			remark.Topic, remark.Step = topic, step
			e.add(remark)
		}
	}
	say(finding.Analysed, trace.Step{})
	for _, object := range statement.Objects {
		say(finding.Origin, f.Origin(e.pass, object)...)
	}
	for _, event := range statement.Events {
		if note := query.Describe(e.pass, event); isOwn && note != "" {
			say(finding.Effect, trace.Step{Position: event.Chain.Last().Position, Note: note})
		}
	}
	for _, gap := range gapsOf(e.pass, f, statement.Concerns) {
		say(finding.OutOfSight, trace.Step{Position: gap.Position, Note: gap.Note + " (" + gap.Reason + ")"})
	}
}

// judge runs a rule again, and listens to its excuses.
func (e *explainer) judge(r Rule) {
	found := inquire(e.pass, func(excuse string, events []*timeline.Event) {
		for _, line := range e.lines {
			if slices.ContainsFunc(events, func(event *timeline.Event) bool { return event.Chain.OnLine(line) != nil }) {
				step := trace.Step{Position: syntax.Statement(e.pass, events[0].Chain).Position, Note: r.ExcuseText(excuse)}
				e.add(finding.Remark{Line: line, Topic: finding.Excused, Rule: r.Name, Excuse: excuse, Step: step})
			}
		}
	}, func(in *Inquiry) {
		in.Flows = slices.Concat(in.Flows, e.extra)
		r.Find(in)
	})
	kept := applyIgnores(e.pass, r.Name, slices.Clone(found))
	for _, report := range found {
		for _, line := range e.lines {
			isKept := slices.ContainsFunc(kept, func(other Report) bool { return other.At == report.At })
			if !isKept && (finding.Finding{Position: report.At, Trace: report.Trace}).Passes(line) {
				e.add(finding.Remark{Line: line, Topic: finding.Ignored, Rule: r.Name, Step: trace.Step{Position: report.At, Note: report.Message}})
			}
		}
	}
}
