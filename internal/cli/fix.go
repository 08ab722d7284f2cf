package cli

import (
	"context"
	"fmt"

	"github.com/aliaslint/aliaslint/internal/driver"
	"github.com/aliaslint/aliaslint/internal/gocommand"
	"github.com/aliaslint/aliaslint/internal/rewrite"
	"github.com/aliaslint/aliaslint/internal/source"
)

func (c *checker) printFixes(ctx context.Context) (status, error) {
	result, changes, err := c.planFixes(ctx)
	if err != nil {
		return incomplete, err
	}
	fixable := 0
	for _, change := range changes {
		if _, err := fmt.Print(change.Diff(source.Relative(c.dir, change.Path))); err != nil {
			return incomplete, err
		}
		fixable += len(change.Fixes)
	}
	notef("-fix would fix %s and leave %d", count(fixable, "finding"), len(result.Findings)-fixable)
	return conclude(result), nil
}

func (c *checker) applyFixes(ctx context.Context) (status, error) {
	result, changes, err := c.planFixes(ctx)
	if err != nil {
		return incomplete, err
	}
	fixed, writing := 0, clean
	for _, change := range changes {
		if err := ctx.Err(); err != nil {
			return incomplete, err
		}
		if err := change.Apply(); err != nil {
			notef("%s was left alone: %v", source.Relative(c.dir, change.Path), err)
			writing = incomplete
			continue
		}
		fixed += len(change.Fixes)
	}
	if fixed > 0 {
		// A second look proves the fixes, and gives what remains its new lines.
		if result, err = c.analyse(ctx); err != nil {
			return incomplete, err
		}
	}
	err = c.format.print(c.report(result))
	notef("fixed %s, %d remaining", count(fixed, "finding"), len(result.Findings))
	return max(writing, conclude(result)), err
}

// planFixes also tells the user which edits it leaves out, and why.
func (c *checker) planFixes(ctx context.Context) (driver.Result, []rewrite.Change, error) {
	result, err := c.analyse(ctx)
	if err != nil {
		return result, nil, err
	}
	moduleCache, err := gocommand.Env(ctx, c.dir, "GOMODCACHE")
	if err != nil {
		return result, nil, err
	}
	changes, refusals := rewrite.Plan(result.Findings, result.Digests, moduleCache)
	report := c.report(result)
	for _, refusal := range refusals {
		notef("%s: fix not applied: %v", report.Position(refusal.Finding.Position), refusal.Reason)
	}
	return result, changes, nil
}
