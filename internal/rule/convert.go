package rule

import (
	"cmp"

	"golang.org/x/tools/go/analysis"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
)

// An offer says which edits become suggested fixes.
type offer uint8

const (
	safeOnly offer = iota // for drivers that apply every fix unseen
	bothKinds
)

// finding is a report as the command prints it.
func (s sources) finding(rule string, at site, report Report) finding.Finding {
	f := finding.Finding{
		Rule:     rule,
		Check:    report.Check,
		Message:  report.Message,
		Position: s.authored(report.At),
		Function: at.function(),
		Fix:      fixOf(at, report),
		Writes:   s.writes(report.Writes),
	}
	f.EndColumn = f.Column + int(at.end()-at.pos)
	for _, step := range report.Trace {
		f.Trace = append(f.Trace, trace.Step{Position: s.authored(step.Position), Note: step.Note})
	}
	return f
}

func fixOf(at site, report Report) finding.Fix {
	var edits []finding.Edit
	for _, edit := range report.Edits {
		edits = append(edits, finding.Edit{
			File:  report.At.File,
			Start: at.lines.Offset(edit.Pos),
			End:   at.lines.Offset(max(edit.Pos, edit.End)), // an insertion may leave End unset
			Text:  string(edit.NewText),
		})
	}
	if len(edits) > 0 && report.Assumes != "" {
		return finding.Fix{Message: report.Remedy, UnsafeEdits: edits, Assumes: report.Assumes}
	}
	return finding.Fix{Message: report.Remedy, Edits: edits}
}

// diagnostic is a report as the other drivers take it. Its related information
// is the trace and then the remedy, which go vet would not show otherwise.
func (s sources) diagnostic(at site, report Report, offer offer) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: at.pos, End: at.end(), Category: report.Check, Message: report.Message}
	for _, step := range report.Trace {
		// A step in a synthetic function has no position, which gopls would crash on.
		pos := cmp.Or(s.pos(step.Position), at.pos)
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: step.Note})
	}
	fix := fixOf(at, report)
	d.Related = append(d.Related, analysis.RelatedInformation{Pos: at.pos, Message: "fix: " + fix.Labelled()})
	switch {
	case len(fix.Edits) > 0:
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: fix.Message, TextEdits: report.Edits}}
	case fix.IsUnsafe() && offer == bothKinds:
		d.SuggestedFixes = []analysis.SuggestedFix{{Message: fix.Labelled(), TextEdits: report.Edits}}
	}
	return d
}
