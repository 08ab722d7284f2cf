package cli

import (
	"context"
	"slices"

	"github.com/aliaslint/aliaslint/internal/engine/trace"
	"github.com/aliaslint/aliaslint/internal/report/baseline"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
)

// heldBack counts the findings that are not reported, by the first reason that applies.
type heldBack struct {
	excluded, inBaseline, atRevision int
}

// holdBack returns the findings that are neither in the baseline nor at the revision.
func (c *checker) holdBack(ctx context.Context, result driver.Result, held *heldBack) ([]finding.Finding, error) {
	inBaseline := c.accepted.Judge(result.Findings)
	atRevision := make([]baseline.Verdict, len(result.Findings))
	if c.newFromRev != "" && slices.ContainsFunc(inBaseline, func(v baseline.Verdict) bool { return !v.Accepted }) {
		var err error
		if atRevision, err = c.judgeByRevision(ctx, result); err != nil {
			return nil, err
		}
	}
	var reported []finding.Finding
	for i, f := range result.Findings {
		switch {
		case inBaseline[i].Accepted:
			held.inBaseline++
		case atRevision[i].Accepted:
			held.atRevision++
		case len(atRevision[i].NewWrites) > 0:
			reported = append(reported, showNewWrites(f, atRevision[i].NewWrites, c.newFromRev))
		default:
			reported = append(reported, showNewWrites(f, inBaseline[i].NewWrites, "the baseline"))
		}
	}
	return reported, nil
}

// showNewWrites says why an old finding is back, which its own trace may not show.
func showNewWrites(f finding.Finding, writes []finding.Write, since string) finding.Finding {
	f.Trace = slices.Clone(f.Trace)
	for _, write := range writes[:min(len(writes), maxNamed)] {
		f.Trace = append(f.Trace, trace.Step{Position: write.At, Note: "new since " + since + ": the write to " + write.Field})
	}
	return f
}
