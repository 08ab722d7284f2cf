package output

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// An Answer is what -why says about a line. Its Findings are those that pass the line.
type Answer struct {
	Report
	Line     trace.Position
	Remarks  []finding.Remark
	HeldBack []string // for each finding, the flag that keeps it out of a plain run, or ""
}

// maxListed keeps the answer about a call that does much readable.
const maxListed = 12

// Where returns the line as FILE:LINE.
func (a Answer) Where() string {
	return fmt.Sprintf("%s:%d", OneLine(a.path(a.Line.File)), a.Line.Line)
}

// Write prints what the engine knows, in the line's function and in its callers, and then each rule's view.
func (a Answer) Write(w io.Writer) error {
	out := bufio.NewWriter(w)
	own := a.where(func(r finding.Remark) bool { return r.Function != "" && !r.InCaller })
	if len(own) == 0 {
		fmt.Fprintf(out, "%s: the function on this line was not analysed\n", a.Where())
		for _, failure := range a.Failures {
			fmt.Fprintf(out, "  %s\n", OneLine(failure.Message))
		}
		return out.Flush()
	}
	fmt.Fprintf(out, "%s: in %s\n", a.Where(), OneLine(own[0].Function))
	if len(own) == 1 {
		fmt.Fprintln(out, "  nothing to analyse: the statement touches no API object, and no memory that one may share")
	}
	a.writeKnown(out, own)
	a.writeCallers(out)
	var silent []rule.Rule
	for _, r := range a.Rules {
		if lines := a.verdicts(r); len(lines) > 0 {
			fmt.Fprintf(out, "%s:\n", r.Name)
			writeList(out, lines)
		} else if r.Looks() != "" {
			silent = append(silent, r)
		}
	}
	for _, r := range silent {
		fmt.Fprintf(out, "%s: no candidate. %s\n", r.Name, r.Looks())
	}
	return out.Flush()
}

func (a Answer) where(keep func(finding.Remark) bool) []finding.Remark {
	return slices.DeleteFunc(slices.Clone(a.Remarks), func(r finding.Remark) bool { return !keep(r) })
}

func (a Answer) writeKnown(out io.Writer, remarks []finding.Remark) {
	for _, section := range []struct {
		topic finding.Topic
		title string
	}{{finding.Origin, "where the objects come from"}, {finding.Effect, "what happens"}, {finding.OutOfSight, "gaps"}} {
		var lines []string
		for _, r := range remarks {
			if r.Topic == section.topic {
				lines = append(lines, a.step(r.Step))
			}
		}
		if len(lines) > 0 {
			fmt.Fprintf(out, "  %s:\n", section.title)
			writeList(out, lines)
		}
	}
}

// writeCallers leaves out those that only pass on what they are given.
func (a Answer) writeCallers(out io.Writer) {
	var callers []string
	for _, r := range a.Remarks {
		if r.InCaller && r.Topic != finding.Analysed && !slices.Contains(callers, r.Function) {
			callers = append(callers, r.Function)
		}
	}
	for _, caller := range callers[:min(len(callers), maxListed)] {
		fmt.Fprintf(out, "when reached from %s:\n", OneLine(caller))
		a.writeKnown(out, a.where(func(r finding.Remark) bool { return r.InCaller && r.Function == caller }))
	}
	if more := len(callers) - maxListed; more > 0 {
		fmt.Fprintf(out, "and from %d more functions; name their packages to narrow this\n", more)
	}
}

func (a Answer) verdicts(r rule.Rule) []string {
	var lines []string
	for i, f := range a.Findings {
		if f.Rule != r.Name {
			continue
		}
		verdict := "reported"
		if a.HeldBack[i] != "" {
			verdict = "found, and held back by " + a.HeldBack[i]
		}
		lines = append(lines, a.step(trace.Step{Position: f.Position, Note: fmt.Sprintf("%s (%s): %s", verdict, f.Check, f.Message)}))
	}
	for _, remark := range a.where(func(remark finding.Remark) bool { return remark.Rule == r.Name }) {
		verdict := "excused (" + remark.Excuse + "): "
		if remark.Topic == finding.Ignored {
			verdict = "found, and silenced by an ignore comment: "
		}
		if line := a.step(trace.Step{Position: remark.Position, Note: verdict + remark.Note}); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func (a Answer) step(step trace.Step) string {
	return a.Position(step.Position) + ": " + OneLine(step.Note)
}

func writeList(out io.Writer, lines []string) {
	for _, line := range lines[:min(len(lines), maxListed)] {
		fmt.Fprintf(out, "    %s\n", line)
	}
	if more := len(lines) - maxListed; more > 0 {
		fmt.Fprintf(out, "    and %d more\n", more)
	}
}
