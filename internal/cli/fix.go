package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aliaslint/aliaslint/internal/report/rewrite"
	"github.com/aliaslint/aliaslint/internal/report/source"
	"github.com/aliaslint/aliaslint/internal/rule/finding"
	"github.com/aliaslint/aliaslint/internal/run/driver"
	"github.com/aliaslint/aliaslint/internal/run/gocommand"
)

func (c *checker) printFixes(ctx context.Context) (status, error) {
	result, changes, err := c.planFixes(ctx)
	if err != nil {
		return incomplete, err
	}
	for _, change := range changes {
		if _, err := fmt.Print(change.Diff(source.Relative(c.dir, change.Path))); err != nil {
			return incomplete, err
		}
	}
	fixable := countFixes(changes)
	command := "-fix"
	if c.unsafeFixes {
		command += " -unsafe-fixes"
	}
	notef("%s would fix %s and leave %d%s", command, count(fixable, "finding"), len(result.Findings)-fixable, c.unsafeHint(result))
	return conclude(result), nil
}

func (c *checker) applyFixes(ctx context.Context) (status, error) {
	result, changes, err := c.planFixes(ctx)
	if err != nil {
		return incomplete, err
	}
	var applied []rewrite.Change
	writing := clean
	for _, change := range changes {
		if ctx.Err() != nil {
			break
		}
		if err := change.Apply(); err != nil {
			notef("%s was left alone: %v", source.Relative(c.dir, change.Path), err)
			writing = incomplete
			continue
		}
		applied = append(applied, change)
	}
	if len(applied) > 0 {
		result, applied, err = c.verify(ctx, applied, result.Failures)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		for _, change := range applied {
			notef("%s was already changed, and may not have been checked since", source.Relative(c.dir, change.Path))
		}
		return incomplete, err
	}
	err = c.print(result)
	notef("fixed %s, %d remaining%s", count(countFixes(applied), "finding"), len(result.Findings), c.unsafeHint(result))
	return max(writing, conclude(result)), err
}

// verify analyses the edited code, which gives what remains its new lines. It
// restores each file whose fixes broke a package, and returns the changes that stay.
func (c *checker) verify(ctx context.Context, applied []rewrite.Change, earlier []finding.Failure) (driver.Result, []rewrite.Change, error) {
	result, err := c.analyse(ctx)
	if err != nil {
		return result, applied, err
	}
	var kept []rewrite.Change
	for i, change := range applied {
		name := filepath.FromSlash(source.Relative(c.dir, change.Path))
		broken := slices.IndexFunc(result.Failures, func(failure finding.Failure) bool {
			inFile := strings.HasPrefix(failure.Message, name+":") || strings.HasPrefix(failure.Message, change.Path+":")
			return inFile && !slices.ContainsFunc(earlier, func(e finding.Failure) bool { return e.Package == failure.Package })
		})
		if broken < 0 {
			kept = append(kept, change)
			continue
		}
		if err := change.Undo(); err != nil {
			return result, append(kept, applied[i:]...), fmt.Errorf("cannot restore %s, which its fixes broke: %w", name, err)
		}
		notef("%s was restored, as its fixes broke it: %s", name, result.Failures[broken].Message)
	}
	if len(kept) < len(applied) {
		return c.verify(ctx, kept, earlier) // a package shows only its first error
	}
	return result, kept, nil
}

// unsafeHint ends a summary with how many edits were held back, if any.
func (c *checker) unsafeHint(result driver.Result) string {
	if heldBack := len(result.Findings) - len(c.permitted(result.Findings)); heldBack > 0 {
		return fmt.Sprintf("; -unsafe-fixes would fix %d more", heldBack)
	}
	return ""
}

// permitted leaves out the findings with unsafe edits, unless the user asked for those.
func (c *checker) permitted(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Fix.IsUnsafe() && !c.unsafeFixes })
}

func countFixes(changes []rewrite.Change) int {
	fixes := 0
	for _, change := range changes {
		fixes += len(change.Fixes)
	}
	return fixes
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
	changes, refusals := rewrite.Plan(c.permitted(result.Findings), result.Digests, moduleCache)
	report := c.report(result)
	for _, refusal := range refusals {
		notef("%s: fix not applied: %v", report.Position(refusal.Finding.Position), refusal.Reason)
	}
	return result, changes, nil
}
